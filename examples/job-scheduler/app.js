// Build with:
//   hcl2js build jobs.hcl -o generated/jobs.js --body-schema schema.json --functions functions.json
import config from "./generated/jobs.js";

const { region, job: jobs } = config({ environment: "production", release: "1.4.0" });

for (const [name, { image, replicas, timeout, port: ports }] of Object.entries(jobs)) {
  console.log(`${region}/${name}: ${replicas} x ${image}, timeout ${timeout} s`);
  for (const port of ports) console.log(`  ${port.name} on ${port.number}`);
}
