import type { ModuleContext } from "hcl2js/runtime";

export type Variables = {
  /** Makes the bucket a website, unless it is null. */
  readonly website_setting?: { readonly index_document: string; readonly error_document?: string | undefined } | null | undefined;
};

export type Outputs = Record<never, never>;

export type Locals = Record<never, never>;

export type Resources = {
  "aws_s3_bucket.example": {
    bucket_prefix: string;
    website: { index_document: string; error_document: string }[];
  };
  [address: string]: Record<string, unknown>;
};

export type Result = { outputs: Outputs; locals: Locals; resources: Resources };

export default function (variables?: Variables, context?: ModuleContext): Result;

export {};
