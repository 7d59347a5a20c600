import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Spinner } from "./Spinner";

interface Props extends ComponentProps<"button"> {
  variant?: "primary" | "quiet";
  small?: boolean;
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({ variant, small, icon: Icon, busy, disabled, children, ...rest }: Props) {
  return (
    <button
      type="button"
      className="button"
      data-variant={variant}
      data-small={small || undefined}
      disabled={disabled || busy}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}
