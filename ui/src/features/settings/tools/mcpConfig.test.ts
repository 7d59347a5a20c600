import { expect, test } from "vitest";
import { entryFor, pastedServers, withServers } from "./mcpConfig";

test("servers are pasted as READMEs give them", () => {
  const entry = '"files": {"command": "npx"}';
  for (const text of [`{"mcpServers": {${entry}}}`, `{"servers": {${entry}}}`, `{${entry}}`, `${entry},`]) {
    expect(pastedServers(text)).toEqual({ files: { command: "npx" } });
  }
  for (const text of ["", "npx files", '{"command": "npx"}', "[]"]) expect(pastedServers(text)).toBeUndefined();
});

test("a command line is split at spaces outside quotes", () => {
  expect(entryFor('"C:\\My Tools\\a.exe" --dir="我的 文件" -y')).toEqual({
    command: "C:\\My Tools\\a.exe",
    args: ["--dir=我的 文件", "-y"],
  });
  expect(entryFor("https://host.test/mcp")).toEqual({ url: "https://host.test/mcp" });
});

test("an edit keeps other keys, and never replaces a file that it cannot read", () => {
  const edited = withServers('{"version": 1, "servers": {"a": {"x": 1}}}', (servers) => ({ ...servers, b: {} }));
  expect(JSON.parse(edited)).toEqual({ version: 1, mcpServers: { a: { x: 1 }, b: {} } });
  expect(withServers("{broken", () => ({}))).toBe("{broken");
});
