// node --import hcl2js/register examples/website-module/app.js
import bucket from "./main.tf";

for (const website_setting of [null, { index_document: "index.html" }]) {
  console.log(bucket({ website_setting }).resources["aws_s3_bucket.example"]);
}
