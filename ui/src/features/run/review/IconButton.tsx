import type { ComponentProps } from "react";
import { Button } from "../../../components/Button";

type Props = ComponentProps<typeof Button> & { label: string; shortcut?: string };

export function IconButton({ label, shortcut, ...rest }: Props) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return <Button variant="quiet" small aria-label={label} aria-keyshortcuts={shortcut} title={title} {...rest} />;
}
