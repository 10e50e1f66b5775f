// Two rules over a plan. Each returns a message if a resource violates it, or if its compliance is not yet known.

const SSH_PORT = 22;

const containsUnknown = (mask) => mask === true || Object.values(mask || {}).some(containsUnknown);

function checkSshIngress({ after, after_unknown }) {
  // With no ingress block, the rules are separate resources.
  for (const [index, rule] of (after.ingress ?? []).entries()) {
    const mask = after_unknown.ingress[index];
    if (containsUnknown([mask.protocol, mask.from_port, mask.to_port])) return "An ingress port is unknown until apply";
    if (rule.protocol !== "-1" && (rule.from_port > SSH_PORT || rule.to_port < SSH_PORT)) continue;
    if (rule.cidr_blocks?.includes("0.0.0.0/0")) return "SSH is open to the world";
    if (containsUnknown(mask.cidr_blocks)) return "The source of SSH is unknown until apply";
  }
}

function checkPolicyActions({ after, after_unknown }) {
  if (after_unknown.policy) return "The policy is unknown until apply";
  const statements = [JSON.parse(after.policy).Statement].flat();
  if (statements.some(({ Effect, Action }) => Effect === "Allow" && [Action].flat().includes("*")))
    return 'The policy allows Action: "*"';
}

const rulesByType = new Map([
  ["aws_security_group", checkSshIngress],
  ["aws_iam_policy", checkPolicyActions],
]);

const formatLocation = ({ file, range }) => `${file}:${range.start.line}`;

/** Returns one message for each violation in `plan`, with the resource's location and those of its module calls. */
export function findViolations(plan) {
  return plan.resource_changes.flatMap(({ address, mode, type, change, location }) => {
    const message = mode === "managed" && rulesByType.get(type)?.(change);
    if (!message) return [];
    const calls = location.module_calls.map((call) => `\n  in ${call.address}, ${formatLocation(call)}`);
    return `${formatLocation(location)}: ${address}: ${message}${calls.join("")}`;
  });
}
