/** What a preset leaves for the person to fill in, such as `{resource}` in Azure's address. */
const PLACEHOLDER = /\{[^{}]*\}|<[^<>]*>|YOUR[-_][A-Z_-]+/;

export function placeholderIn(url: string): string | undefined {
  return PLACEHOLDER.exec(url)?.[0];
}

export function isWebAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text.trim()) && !placeholderIn(text);
}

/** Whether an address is a preset's, with its placeholder filled or not. */
export function fitsPreset(url: string, presetUrl: string): boolean {
  const [head = "", tail] = presetUrl.split(PLACEHOLDER);
  return tail === undefined ? url === presetUrl : url.startsWith(head) && url.endsWith(tail);
}
