import type { Check } from "../../../api";
import { limitOf } from "../draft";
import { listOf } from "../templates/templates";

export const KINDS = ["text", "absent", "field", "rows", "url", "output", "file"] as const;
export const MAX_ROWS = 10_000;

/** A check as it is typed. Lists hold one item a line. */
export interface CheckForm {
  kind: Check["kind"];
  name: string;
  equals: string;
  contains: string;
  path: string;
  fields: string;
  atLeast: string;
  orText: string;
}

export const BLANK: CheckForm = {
  kind: "text",
  name: "",
  equals: "",
  contains: "",
  path: "",
  fields: "",
  atLeast: "1",
  orText: "",
};

export function formOf(check: Check): CheckForm {
  switch (check.kind) {
    case "rows":
      return {
        ...BLANK,
        kind: "rows",
        contains: check.contains.join("\n"),
        atLeast: String(check.at_least),
        orText: check.or_text ?? "",
      };
    case "output":
      return { ...BLANK, kind: "output", fields: check.fields.join("\n") };
    case "file":
      return { ...BLANK, ...check, contains: check.contains.join("\n") };
    default:
      return { ...BLANK, ...check };
  }
}

/** Nothing while the form is incomplete. */
export function checkOf({ kind, ...form }: CheckForm): Check | null {
  const [name, contains] = [form.name.trim(), form.contains.trim()];
  const parts = contains.split("\n").flatMap((line) => line.trim() || []);
  switch (kind) {
    case "field":
      return name ? { kind, name, equals: form.equals.trim() } : null;
    case "rows": {
      const at_least = limitOf(form.atLeast, MAX_ROWS);
      return at_least ? { kind, contains: parts, at_least, or_text: form.orText.trim() || null } : null;
    }
    case "output": {
      const fields = listOf(form.fields);
      return fields.length ? { kind, fields } : null;
    }
    case "file":
      return form.path.trim() ? { kind, path: form.path.trim(), contains: parts } : null;
    default:
      return contains ? { kind, contains } : null;
  }
}
