// Builds dist/unpacked (for "Load unpacked"), the zip of it, and the tests as plain JavaScript.
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { zipSync } from "fflate";

const unpacked = "dist/unpacked";
const readJson = async (/** @type {string} */ file) => JSON.parse(await readFile(file, "utf8"));

await rm("dist", { recursive: true, force: true });
await cp("static", unpacked, { recursive: true });

const { version } = await readJson("package.json");
const manifest = { ...(await readJson("static/manifest.json")), version };
await writeFile(`${unpacked}/manifest.json`, JSON.stringify(manifest, null, 2));

// Not minified: whoever trusts this with their logins should be able to read what they run.
await build({
  entryPoints: {
    background: "src/background/main.ts",
    agents: "src/ui/agents.ts",
    request: "src/ui/request.ts",
  },
  outdir: unpacked,
  bundle: true,
  format: "esm",
  target: `chrome${manifest.minimum_chrome_version}`,
  external: ["crypto"],
});

await build({
  entryPoints: ["test/*.test.ts"],
  outdir: "dist/test",
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});

/** @type {import("fflate").Zippable} */
const files = {};
for (const name of (await readdir(unpacked)).sort()) {
  files[name] = await readFile(`${unpacked}/${name}`);
}
// A fixed date makes the zip the same from one build to the next.
await writeFile(`dist/usher-extension-${version}.zip`, zipSync(files, { mtime: "2000-01-01" }));
