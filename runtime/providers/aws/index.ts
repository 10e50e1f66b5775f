// What the `hashicorp/aws` provider computes with no API call.
export { arnBuild, arnParse, readArn, trimIamRolePath } from "./arn.js";
export { readPolicyDocument } from "./policy-document.js";
export { planRegion, readPartition, readRegion, readServicePrincipal } from "./regions.js";
export { planLegacyTags, planTags } from "./tags.js";
export { userAgent } from "./user-agent.js";
