// Describes a resource to the runtime, for generated code and for the interpreter.
import type { BlockNesting, ResourceInfo } from "../../runtime/module/resources.js";
import { getOwnProperty, setOwnProperty } from "../../runtime/support/records.js";
import { isWriteOnlyName } from "../../runtime/values/blocks.js";
import { getLocation } from "../diagnostics/source-file.js";
import { describeResource } from "./block-descriptors.js";
import type { Resource, ResourceBody } from "./model.js";

/** Whether the argument `name` accepts an ephemeral value. It is evaluated for its errors, but never stored. */
export function isWriteOnlyArgument({ schema }: ResourceBody, name: string): boolean {
  return (schema && getOwnProperty(schema.attributes, name)?.writeOnly) ?? isWriteOnlyName(name);
}

function getBlockNesting({ arguments: bodyArguments, blocks }: ResourceBody, nesting: BlockNesting = {}): BlockNesting {
  const names = nesting as Record<string, BlockNesting | null>;
  for (const { name } of bodyArguments) if (isWriteOnlyName(name)) setOwnProperty(names, name, null);
  for (const { type, body } of blocks)
    setOwnProperty(names, type, getBlockNesting(body, (Object.hasOwn(names, type) && names[type]) || {}));
  return nesting;
}

export function createResourceInfo(resource: Resource): ResourceInfo {
  const { address: local, body, span } = resource;
  const schema = describeResource(resource);
  return schema
    ? {
        local,
        schema,
        get location() {
          return getLocation(span);
        },
      }
    : { local, nesting: getBlockNesting(body) };
}
