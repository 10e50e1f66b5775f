// Formats a plan as `terraform show -json` does when every resource is to be created.
import type { PlannedResource } from "../../runtime/module/model.js";
import { mapRecord } from "../../runtime/support/records.js";
import { compareStrings } from "../../runtime/support/strings.js";
import { isNull } from "../../runtime/values/values.js";
import { isWhollyKnown } from "../../runtime/values/walk.js";
import type { ModuleConfigNode } from "../config/index.js";
import { sortInPlanOrder } from "../planner/address.js";
import { resetPrintBudget } from "./budget.js";
import { encodeChecks } from "./checks.js";
import { ConfigurationEncoder } from "./configuration.js";
import { encodeOutputChange, encodeOutputValue } from "./outputs.js";
import { encodeRelevantAttributes } from "./relevant-attributes.js";
import { createResourceInstance, encodeModuleTree, encodeResourceChange, type ResourceInstance } from "./resources.js";
import type { PlanRun } from "./run.js";
import { SecretAnalysis } from "./secrets.js";
import { formatJson, omitEmptyFields, type JsonObject, type Reveal } from "./values.js";

/** The version whose results and format the document has. Consumers recognize a plan by this field. */
const TERRAFORM_VERSION = "1.15.5";

function encodeValues(instances: readonly ResourceInstance[], outputs: JsonObject, reveal: Reveal): JsonObject {
  return {
    ...omitEmptyFields({ outputs: mapRecord(outputs, (value) => encodeOutputValue(value, reveal)) }),
    root_module: encodeModuleTree(instances.toSorted((a, b) => compareStrings(a.record.address, b.record.address))),
  };
}

/** The state after refreshing has the data sources that were read, and the outputs that are known and not null. */
function encodePriorState(dataSources: readonly ResourceInstance[], run: PlanRun, reveal: Reveal): JsonObject {
  const outputs = Object.entries(run.outputs).filter(([, value]) => isWhollyKnown(value) && !isNull(value));
  if (dataSources.length + outputs.length === 0) return {};
  const values = encodeValues(dataSources, Object.fromEntries(outputs), reveal);
  return { format_version: "1.0", terraform_version: TERRAFORM_VERSION, values };
}

function analyzeSecrets(root: ModuleConfigNode, instances: readonly ResourceInstance[]): SecretAnalysis {
  const byAddress = Map.groupBy(instances, ({ frame, resource }) => frame.config.prefix + resource.address);
  return new SecretAnalysis(root, ({ prefix }, { address }) =>
    (byAddress.get(prefix + address) ?? []).map(({ record }) => record),
  );
}

function createPlanDocument(run: PlanRun, reveal: Reveal): JsonObject {
  const { module, outputs, resources, dataSources } = run;
  const instances = sortInPlanOrder([...resources, ...dataSources]).map((record) =>
    createResourceInstance(record, run, reveal),
  );
  const hasChange = ({ mode, deferral }: PlannedResource): boolean => mode === "managed" || deferral !== undefined;
  const { changed = [], read = [] } = Object.groupBy(instances, ({ record }) =>
    hasChange(record) ? "changed" : "read",
  );
  const configuration = new ConfigurationEncoder(run, analyzeSecrets(module.root, instances), reveal);
  return {
    format_version: "1.2",
    terraform_version: TERRAFORM_VERSION,
    ...omitEmptyFields({ variables: configuration.encodeVariables() }),
    planned_values: encodeValues(changed, outputs, reveal),
    // Unlike in Terraform, these two are present even if they are empty.
    resource_changes: changed.map((instance) => encodeResourceChange(instance, run, reveal)),
    output_changes: mapRecord(outputs, (value) => encodeOutputChange(value, reveal)),
    ...omitEmptyFields({ prior_state: encodePriorState(read, run, reveal) }),
    configuration: configuration.encodeConfiguration(),
    ...omitEmptyFields({
      relevant_attributes: encodeRelevantAttributes(run, changed),
      checks: encodeChecks(module.order, run.checkResults),
    }),
    timestamp: new Date().toISOString().replace(/\.\d+/, ""),
    applyable: changed.length > 0 || !Object.values(outputs).every(isNull),
    complete: run.isComplete,
    errored: false,
  };
}

/** The `stringLength` limit applies to each field of the document. */
export function formatPlanJson(run: PlanRun, reveal: Reveal): string {
  resetPrintBudget(run);
  const fields = Object.entries(createPlanDocument(run, reveal));
  return `{${fields.map(([name, value]) => `"${name}":${formatJson(value)}`).join(",")}}\n`;
}
