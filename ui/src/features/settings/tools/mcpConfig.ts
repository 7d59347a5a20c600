/** Editing the text of `mcp.json`. Keys that are not touched stay as they are. */

type Entry = Record<string, unknown>;
export type Servers = Record<string, Entry>;

const isObject = (value: unknown): value is Entry =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** None if the text is no JSON object. */
function objectIn(text: string): Entry | undefined {
  try {
    const value: unknown = JSON.parse(text.trim() || "{}");
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function serversIn(text: string): Servers {
  const file = objectIn(text);
  const servers = file?.mcpServers ?? file?.servers;
  return isObject(servers) ? (servers as Servers) : {};
}

/** Text that is no JSON is handed back as it is, for the engine to refuse by its line. */
export function withServers(text: string, change: (servers: Servers) => Servers): string {
  const file = objectIn(text);
  if (!file) return text;
  const { servers: _, ...rest } = file;
  return `${JSON.stringify({ ...rest, mcpServers: change(serversIn(text)) }, null, 2)}\n`;
}

/** A whole file, or only the servers, with or without their braces, as a README gives them. */
export function pastedServers(text: string): Servers | undefined {
  const pasted = objectIn(text) ?? objectIn(`{${text.trim().replace(/,$/, "")}}`);
  const servers = pasted?.mcpServers ?? pasted?.servers ?? pasted;
  const entries = isObject(servers) ? Object.values(servers) : [];
  return entries.length > 0 && entries.every(isObject) ? (servers as Servers) : undefined;
}

/** An address, or a command line in which quotes hold spaces together. */
export function entryFor(place: string): Entry {
  if (/^https?:\/\//i.test(place)) return { url: place };
  const words = place.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const [command, ...args] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  return { command, args };
}
