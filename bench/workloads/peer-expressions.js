// The workloads in other expression languages, where their built-in features suffice. Each receives `var`.
// CEL reserves the name `list`, and receives that variable as `items`.

const readVariable = (path) => ({ var: path });
/** JSON Logic for `[for item in list : value if condition]`. */
const filterAndMap = (list, condition, value) => ({ map: [{ filter: [readVariable(list), condition] }, value] });

export const peerExpressions = {
  "upper-filter": {
    jsonata: '[list[$ != ""].$uppercase($)]',
    cel: 'items.map(s, s != "", s.upperAscii())',
  },
  "index-template": { jsonata: '[$map(list, function($v, $i) { $i & " is " & $v })]' },
  "admin-users": { jsonata: "$merge([{}, $sift(users, function($user) { $user.is_admin })])" },
  splat: {
    jsonata: "[list.(interfaces[0].name)]",
    jmespath: "list[*].interfaces[0].name",
    cel: "items.map(item, item.interfaces[0].name)",
    jsonLogic: { map: [readVariable("list"), readVariable("interfaces.0.name")] },
  },
  "flatten-nested": { jmespath: "nested[][][][]" },
  "missing-tags": { cel: "resources.map(item, !required.all(key, key in item.tags), item.id)" },
  "zipmap-ids": { jsonata: "subnets{name: id}" },
  "optional-attributes": {
    jsonata: '[services.{"name": name, "port": port ?? 80, "public": public ?? false, "path": path ?? null}]',
    jmespath: "services[*].{name: name, port: not_null(port, `80`), public: not_null(public, `false`), path: path}",
    cel: `services.map(s, {
      "name": s.name, "port": has(s.port) ? s.port : 80.0, "public": has(s.public) ? s.public : false,
      "path": has(s.path) ? s.path : null
    })`,
    jsonLogic: {
      map: [
        readVariable("services"),
        {
          eachKey: {
            name: readVariable("name"),
            port: readVariable(["port", 80]),
            public: readVariable(["public", false]),
            path: readVariable("path"),
          },
        },
      ],
    },
  },
  "try-nested": {
    jsonata: "[buckets.(rules[0].expiration.days ?? 0)]",
    jmespath: "buckets[*].not_null(rules[0].expiration.days, `0`)",
    cel: "buckets.map(bucket, bucket.?rules[?0].?expiration.?days.orValue(0.0))",
    jsonLogic: { map: [readVariable("buckets"), readVariable(["rules.0.expiration.days", 0])] },
  },
  "coalesce-names": {
    jsonata: '[queues.(dlq_name ? dlq_name : name & "-dlq")]',
    jmespath: "queues[*].not_null(dlq_name || join('', [name, '-dlq']))",
    cel: 'queues.map(q, q.dlq_name != null && q.dlq_name != "" ? q.dlq_name : q.name + "-dlq")',
    jsonLogic: {
      map: [readVariable("queues"), { or: [readVariable("dlq_name"), { cat: [readVariable("name"), "-dlq"] }] }],
    },
  },
  "conditional-tiers": {
    jsonata: '[jobs.(gpu ? "gpu" : memory > 32 ? "large" : memory > 8 ? "medium" : size)]',
    jmespath: "map(&(gpu && 'gpu' || memory > `32` && 'large' || memory > `8` && 'medium' || size), jobs)",
    cel: 'jobs.map(j, j.gpu ? "gpu" : j.memory > 32.0 ? "large" : j.memory > 8.0 ? "medium" : j.size)',
    jsonLogic: {
      map: [
        readVariable("jobs"),
        {
          if: [
            readVariable("gpu"),
            "gpu",
            { ">": [readVariable("memory"), 32] },
            "large",
            { ">": [readVariable("memory"), 8] },
            "medium",
            readVariable("size"),
          ],
        },
      ],
    },
  },
  "and-or-filter": {
    jsonata: '[users[active and (role = "admin" or age >= 65 or logins > 90)].name]',
    jmespath: "users[?active && (role == 'admin' || age >= `65` || logins > `90`)].name",
    cel: 'users.map(u, u.active && (u.role == "admin" || u.age >= 65.0 || u.logins > 90.0), u.name)',
    jsonLogic: filterAndMap(
      "users",
      {
        and: [
          readVariable("active"),
          {
            or: [
              { "===": [readVariable("role"), "admin"] },
              { ">=": [readVariable("age"), 65] },
              { ">": [readVariable("logins"), 90] },
            ],
          },
        ],
      },
      readVariable("name"),
    ),
  },
  "null-guard": {
    jsonata: "[databases[backup.days >= 7].name]",
    jmespath: "databases[?backup && backup.days >= `7`].name",
    cel: "databases.map(db, db.backup != null && db.backup.days >= 7.0, db.name)",
    jsonLogic: filterAndMap(
      "databases",
      { and: [readVariable("backup"), { ">=": [readVariable("backup.days"), 7] }] },
      readVariable("name"),
    ),
  },
  "allowed-regions": {
    jsonata: "[servers[region in $$.allowed].id]",
    cel: "servers.map(server, server.region in allowed, server.id)",
    jsonLogic: filterAndMap(
      "servers",
      { in: [readVariable("region"), readVariable("../../allowed")] },
      readVariable("id"),
    ),
  },
  "slugs-unicode": { jsonata: '[titles.$lowercase($replace($trim($), " ", "-"))]' },
  "arn-accounts": { jsonata: '[arns.($split($, ":")[4])]', cel: 'arns.map(arn, arn.split(":")[4])' },
  "strip-prefix": {
    jsonata: '[members[$substring($, 0, 5) = "user:"].$substring($, 5)]',
    cel: 'members.map(member, member.startsWith("user:"), member.substring(5))',
    jsonLogic: filterAndMap(
      "members",
      { "===": [{ substr: [readVariable(""), 0, 5] }, "user:"] },
      { substr: [readVariable(""), 5] },
    ),
  },
  "invalid-names": {
    jsonata: "[names[$not($contains($, /^[a-z][a-z0-9-]{2,31}$/))]]",
    cel: 'names.filter(name, !name.matches("^[a-z][a-z0-9-]{2,31}$"))',
  },
  "template-config": {
    jsonata: '$join(servers.("server " & host & ":" & port & (backup ? " backup" : "") & ";\\n"))',
    jmespath:
      "join('', servers[*].join('', ['server ', host, ':', to_string(port), backup && ' backup' || '', ';\n']))",
    cel: 'servers.map(s, "server " + s.host + ":" + string(s.port) + (s.backup ? " backup" : "") + ";\\n").join()',
  },
  "sum-cores": {
    jsonata: "$sum(pools.(nodes * cores - used))",
    jsonLogic: {
      "+": {
        map: [
          readVariable("pools"),
          { "-": [{ "*": [readVariable("nodes"), readVariable("cores")] }, readVariable("used")] },
        ],
      },
    },
  },
  "line-totals": {
    jsonata: "[lines.(price * quantity * (1 + $$.tax))]",
    cel: "lines.map(line, line.price * line.quantity * (1.0 + tax))",
    jsonLogic: {
      map: [
        readVariable("lines"),
        { "*": [readVariable("price"), readVariable("quantity"), { "+": [1, readVariable("../../tax")] }] },
      ],
    },
  },
  "rule-access": {
    jsonata: 'user.role = "admin" or (user.id = document.owner and $not(document.locked))',
    jmespath: "user.role == 'admin' || (user.id == document.owner && !(document.locked))",
    cel: 'user.role == "admin" || (user.id == document.owner && !document.locked)',
    jsonLogic: {
      or: [
        { "===": [readVariable("user.role"), "admin"] },
        {
          and: [
            { "===": [readVariable("user.id"), readVariable("document.owner")] },
            { "!": readVariable("document.locked") },
          ],
        },
      ],
    },
  },
  "rule-rollout": {
    jsonata: 'country in ["de", "fr", "nl"] and id % 100 < percent',
    cel: 'country in ["de", "fr", "nl"] && int(id) % 100 < int(percent)',
    jsonLogic: {
      and: [
        { in: [readVariable("country"), ["de", "fr", "nl"]] },
        { "<": [{ "%": [readVariable("id"), 100] }, readVariable("percent")] },
      ],
    },
  },
  "rule-name": {
    jsonata: 'name != "" ? name : project & "-" & environment',
    jmespath: "name || join('-', [project, environment])",
    cel: 'name != "" ? name : project + "-" + environment',
    jsonLogic: { or: [readVariable("name"), { cat: [readVariable("project"), "-", readVariable("environment")] }] },
  },
  "rule-shipping": {
    jsonata: "total >= 50 ? total * 0.95 : total + 4.99",
    cel: "total >= 50.0 ? total * 0.95 : total + 4.99",
    jsonLogic: {
      if: [
        { ">=": [readVariable("total"), 50] },
        { "*": [readVariable("total"), 0.95] },
        { "+": [readVariable("total"), 4.99] },
      ],
    },
  },
};
