// Usage: node bundle.js FOLDER. Fills the folder with the files that the server serves. The SDK must be built first.
import { build } from "esbuild";
import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

if (process.argv.length !== 3) {
  console.error("Usage: node bundle.js FOLDER");
  process.exit(2);
}
const here = fileURLToPath(new URL(".", import.meta.url));
const folder = resolve(process.argv[2]);

await build({
  absWorkingDir: here,
  entryPoints: { viewer: "src/main.ts", style: "style/all.css", index: "static/index.html", icon: "static/icon.svg" },
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  assetNames: "[name]",
  outdir: folder,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});

const fontLicence = await readFile(join(here, "node_modules/@fontsource-variable/inter/LICENSE"), "utf8");
const credits = "The viewer includes protobuf-es (Apache-2.0 and BSD-3-Clause), and the typeface Inter:\n\n";
await writeFile(join(folder, "licences.txt"), credits + fontLicence);
