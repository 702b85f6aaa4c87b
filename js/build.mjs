// Bundles the front end into the Python package. With --check, fails if the bundle there is stale.
import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { build } from "esbuild";

const check = process.argv.includes("--check");
const { outputFiles = [] } = await build({
  entryPoints: ["js/widget.ts", "js/trace.ts"],
  outdir: "src/ipymines/widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome114", "firefox125", "safari17"],
  write: !check,
});

for (const { path, text } of outputFiles) {
  if (text !== (await readFile(path, "utf8").catch(() => ""))) {
    console.error(`${relative(".", path)} is stale: run "make bundle" and commit the result.`);
    process.exitCode = 1;
  }
}
