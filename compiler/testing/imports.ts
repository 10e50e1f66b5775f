// The `import` blocks of a run.
import type { Body } from "../../runtime/module/arguments.js";
import { unmark } from "../../runtime/values/values.js";
import { isTerraformData } from "../config/terraform-data.js";
import { createMockImportError } from "../diagnostics/messages/tests.js";
import type { ImportRequest } from "../planner/imports.js";
import { MissingProviderError, type Mock } from "./mocks.js";
import type { InstanceProvider } from "./providers.js";

/** Returns the attributes of the existing object. An override can supply them, but a `mock_provider` cannot. */
export function importInstance(request: ImportRequest, mock: Mock | undefined, provider: InstanceProvider): Body {
  const { address, resource, id, span } = request;
  if (mock?.isOverride) return provider.create(true);
  if (mock) throw createMockImportError(span, address);
  if (!isTerraformData(resource) || id === undefined) throw new MissingProviderError(address, resource);
  return { id: unmark(id), input: null, output: null, triggers_replace: null };
}
