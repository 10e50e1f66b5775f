import { begin, isText, located, readFields, readPart, readString, spend } from "hcl2js/runtime";
import { addResource, callModule, configured, resourcesOf } from "hcl2js/runtime/module/index";

export default function evaluateModule(variables, context) {
  begin();
  try {
    const root = callModule(steps, variables, context);
    return {
      outputs: {},
      locals: {},
      resources: resourcesOf(root)
    };
  } catch (error) {
    throw located(error, at[0]);
  }
}

const source = {
  filename: "examples/website-module/main.tf",
  lines: {
    "1": "variable \"website_setting\" {",
    "10": "resource \"aws_s3_bucket\" \"example\" {"
  }
};

const at = [[source, 1, 1, 1, 27], [source, 10, 1, 10, 35]];

function readWebsiteSetting(given) {
  const fields = given?.constructor === Object ? given : readFields(given);
  if (fields === null) return null;
  const index_document = fields.index_document;
  const error_document = fields.error_document ?? "error.html";
  return {
    index_document: isText(index_document) ? index_document : readPart(readString, index_document, "index_document"),
    error_document: isText(error_document) ? error_document : readPart(readString, error_document, "error_document")
  };
}

function varWebsiteSetting(scope) {
  const given = scope.run.variables.website_setting;
  scope.var_website_setting = given === undefined ? null : readWebsiteSetting(given);
}

const aws_s3_bucket_example_info = {
  address: "aws_s3_bucket.example",
  local: "aws_s3_bucket.example"
};

function awsS3BucketExample(scope) {
  const website = [];
  const var_website_setting = scope.var_website_setting;
  const items = var_website_setting === null ? [] : [var_website_setting];
  spend(items.length);
  const result = new Array(items.length);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    result[i] = item;
  }
  spend(result.length * 7);
  for (let i = 0; i < result.length; i++) {
    const value = result[i];
    website.push(configured({ index_document: value.index_document, error_document: value.error_document }));
  }
  const values = { bucket_prefix: "example-", website };
  addResource(scope, aws_s3_bucket_example_info, undefined, values);
}

const steps = [[varWebsiteSetting, 0, at[0], [], "variable", "website_setting"], [awsS3BucketExample, 0, at[1], [0], "resource"]];
//# sourceMappingURL=main.js.map
