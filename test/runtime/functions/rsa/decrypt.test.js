import { constants, generateKeyPairSync, publicEncrypt } from "node:crypto";
import test from "ava";
import { build } from "esbuild";
import * as bigintImplementation from "../../../../dist/runtime/functions/rsa/decrypt-bigint.js";
import * as nodeImplementation from "../../../../dist/runtime/functions/rsa/decrypt-node.js";
import { readPrivateKey } from "../../../../dist/runtime/functions/rsa/key.js";
import { resetEvaluationState } from "../../../../dist/runtime/support/evaluation-state.js";
import { projectRoot, createTemporaryApp } from "../../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
const pem = privateKey.export({ type: "pkcs1", format: "pem" });

for (const [name, { decryptBlock }] of Object.entries({ bigintImplementation, nodeImplementation })) {
  test(`${name} decrypts with and without CRT parameters`, (t) => {
    resetEvaluationState();
    const key = readPrivateKey(pem);
    const plaintext = Uint8Array.from({ length: 128 }, (_, index) => index);
    const block = publicEncrypt({ key: privateKey, padding: constants.RSA_NO_PADDING }, plaintext);
    for (const variant of [key, { ...key, primes: [], coefficient: undefined }])
      t.is(decryptBlock(block, variant).toHex(), plaintext.toHex());
  });
}

for (const platform of ["node", "browser", "neutral"]) {
  test(`rsadecrypt works in a bundle for the ${platform} platform`, async (t) => {
    const stdin = {
      contents:
        'export { rsadecrypt } from "hcl2js/runtime/functions/rsa"; export { resetEvaluationState } from "hcl2js/runtime/internal";',
      resolveDir: projectRoot,
    };
    const [{ text }] = (await build({ stdin, platform, bundle: true, format: "esm", write: false })).outputFiles;
    t.is(text.includes('"node:crypto"'), platform === "node");
    t.is(text.includes("computeModularPower"), platform !== "node");
    const bundle = await app.importCode(text);
    const ciphertext = publicEncrypt({ key: privateKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from("secret"));
    bundle.resetEvaluationState();
    t.is(bundle.rsadecrypt(ciphertext.toBase64(), pem), "secret");
  });
}
