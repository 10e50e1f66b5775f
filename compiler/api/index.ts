export * from "./common.js";
export { describeModule } from "../json-schema/describe-module.js";
export { compileConfig, compileExpression, compileModule, evaluate, evaluateConfig, evaluateModule } from "./eager.js";
