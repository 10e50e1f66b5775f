#!/usr/bin/env node
// Runs the bundled CLI. Compiling the bundle dominates a short run, so V8's bytecode is cached for the next one.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { crc32 } from "node:zlib";

/** Defined by the build. V8 itself validates a cache only by the length of the source. */
declare const BUNDLE_HASH: string;

const args = process.argv.slice(2);
const bundle = path.join(__dirname, "command.js");

/** There is one cache per subcommand, because V8 serializes bytecode only for the functions that ran. */
function getCachePath(): string | undefined {
  const { HCL2JS_NO_CACHE, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const base = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && path.join(HOME, ".cache"));
  if (HCL2JS_NO_CACHE || !base || !path.isAbsolute(base) || !/^(eval|build|plan|test|console|validate)$/.test(args[0]))
    return;
  return path.join(base, "hcl2js", `${args[0]}.v8`);
}

/** V8 executes cached bytecode unverified, so it must be writable only by the current user. */
function isPrivate({ uid, mode }: fs.Stats): boolean {
  return !process.getuid || (uid === process.getuid() && (mode & 0o022) === 0);
}

/** Returns the first line of a cache file. V8 does not verify `bytecode`, and crashes if it is corrupt. */
function createCacheHeader(bytecode: Buffer): Buffer {
  return Buffer.from(`${BUNDLE_HASH} ${process.version} ${process.arch} ${crc32(bytecode)}\n`);
}

function readCache(file: string): Buffer | undefined {
  try {
    if (!isPrivate(fs.lstatSync(path.dirname(file)))) return;
    const descriptor = fs.openSync(file, "r");
    const bytes = isPrivate(fs.fstatSync(descriptor)) ? fs.readFileSync(descriptor) : undefined;
    fs.closeSync(descriptor);
    if (!bytes) return;
    const headerLength = bytes.indexOf("\n") + 1;
    const bytecode = bytes.subarray(headerLength);
    return createCacheHeader(bytecode).equals(bytes.subarray(0, headerLength)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

/** Needs no temporary file, since a partial write fails the checksum. */
function writeCache(file: string, script: vm.Script): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    if (!isPrivate(fs.lstatSync(path.dirname(file)))) return;
    const bytecode = script.createCachedData();
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, Buffer.concat([createCacheHeader(bytecode), bytecode]), { flag: "wx", mode: 0o600 });
  } catch {
    // The cache is only an optimization.
  }
}

const file = getCachePath();
const cachedData = file === undefined ? undefined : readCache(file);
const source = fs.readFileSync(bundle, "utf8");
const script = new vm.Script(source, { filename: bundle, cachedData });
const command = { exports: {} as { main(args: string[]): Promise<number> } };
script.runInThisContext()(command, require, (specifier: string) => import(specifier));

void command.exports.main(args).then((status) => {
  process.exitCode = status;
  if (file && status === 0 && (!cachedData || script.cachedDataRejected)) writeCache(file, script);
});
