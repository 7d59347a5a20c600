// Bundles every in-page source. The bundles are committed, so cargo builds need no Node.
// Usage: npm run bundle -- [--check] [PART_OF_A_PATH]
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";

interface Entry {
  source: string;
  bundle: string;
}

const BROWSER = "src-tauri/crates/browser/js";
const SITES = "assets/sites";

function allEntries(): Entry[] {
  const sites = readdirSync(SITES)
    .map((site) => ({ source: `${SITES}/${site}/src/main.ts`, bundle: `${SITES}/${site}/dist/main.js` }))
    .filter(({ source }) => existsSync(source));
  return [
    ...sites,
    { source: "assets/miniwob/episode.ts", bundle: "assets/miniwob/dist/episode.js" },
    { source: `${BROWSER}/src/main.ts`, bundle: `${BROWSER}/dist/page.js` },
    { source: `${BROWSER}/src/hooks.ts`, bundle: `${BROWSER}/dist/hooks.js` },
    { source: `${BROWSER}/src/guest.ts`, bundle: `${BROWSER}/dist/guest.js` },
    { source: `${BROWSER}/src/mask/record.ts`, bundle: `${BROWSER}/dist/record.js` },
    { source: `${BROWSER}/src/sent/worker.ts`, bundle: `${BROWSER}/dist/worker.js` },
    { source: `${BROWSER}/src/sent/shield.ts`, bundle: `${BROWSER}/dist/shield.js` },
  ];
}

function compile(source: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [source],
    bundle: true,
    format: "iife",
    target: "es2022",
    charset: "utf8",
    banner: { js: `// Built from ${source} by \`npm run bundle\`. Do not edit.` },
    logLevel: "silent",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** An unchanged bundle is left alone, since touching it would make cargo rebuild its crate. */
function refresh({ source, bundle }: Entry, checkOnly: boolean): void {
  const code = compile(source);
  if (existsSync(bundle) && readFileSync(bundle, "utf8") === code) return;
  if (checkOnly) throw new Error(`${bundle} does not match its source. Run \`npm run bundle\` and commit it.`);
  mkdirSync(dirname(bundle), { recursive: true });
  writeFileSync(bundle, code);
  console.log(`Wrote ${bundle}`);
}

function orReport(work: () => void): void {
  try {
    work();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

orReport(() => {
  const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
  const filter = positionals[0] ?? "";
  const entries = allEntries().filter(({ source }) => source.includes(filter));
  if (entries.length === 0) throw new Error(`No in-page source has "${filter}" in its path.`);
  for (const entry of entries) orReport(() => refresh(entry, values.check === true));
});
