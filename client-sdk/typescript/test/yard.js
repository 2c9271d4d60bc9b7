import { readFileSync } from "node:fs";

export const yard = readFileSync(new URL("../../../tests/vectors/yard.yaml", import.meta.url), "utf8");
export const withHens = `${yard}  - {kind: hen, count: 20}\n`;
