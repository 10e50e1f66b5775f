// Under Node, a heavy library loads on first use. The sources import it statically, so that bundlers can shake it.
import { resolve } from "node:path";
import manifest from "../package.json" with { type: "json" };

/** Applies the package's `imports` under the `node` condition. A target in the package becomes its source's path. */
export function resolvePackageImport(specifier) {
  const target = manifest.imports[specifier]?.node ?? specifier;
  return target.replace(/^\.\/dist\/modules\/(.*)\.js$/, (_, path) => resolve(`${path}.ts`));
}

/** Every compilation needs these libraries. All others load on first use. */
export const EAGER_LIBRARIES = ["astring", "estree-walker"];

/** Returns an object that forwards property reads and `new` to `getTarget()`. Its source text is emitted. */
function createLazyObject(getTarget) {
  return new Proxy(function () {}, {
    get: (_, key) => getTarget()[key],
    construct: (_, args) => new (getTarget())(...args),
  });
}

/**
 * Returns an ES module with the exports of `library`, which can be referenced without loading it.
 * `loadExpression` is the code that loads `library`.
 */
export async function createProxyModule(library, loadExpression) {
  const exports = Object.entries(await import(library))
    .filter(([name]) => /^(?!default$)\w+$/.test(name))
    .map(([name, value]) =>
      typeof value === "function" && /^[a-z]/.test(name)
        ? `export const ${name} = (...args) => loadLibrary().${name}(...args);`
        : `export const ${name} = /* @__PURE__ */ createLazyObject(() => loadLibrary().${name});`,
    );
  return [
    "let library;",
    `const loadLibrary = () => (library ??= ${loadExpression});`,
    createLazyObject,
    ...exports,
  ].join("\n");
}
