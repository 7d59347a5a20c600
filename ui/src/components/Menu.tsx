import { ChevronDown, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { Button } from "./Button";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  onSelect(): void;
}

interface Props {
  label: string;
  icon?: LucideIcon;
  iconOnly?: boolean;
  busy?: boolean;
  items: MenuItem[];
}

export function Menu({ label, icon, iconOnly, busy, items }: Props) {
  return (
    // A modal menu would inject a style element, which the content security policy forbids.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {iconOnly ? (
          <Button variant="quiet" small icon={icon} busy={busy} aria-label={label} title={label} />
        ) : (
          <Button icon={icon} busy={busy}>
            {label}
            <ChevronDown className="muted" />
          </Button>
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          // React would carry these through the portal to whatever row holds the button.
          onClick={(event) => event.stopPropagation()}
          onKeyDown={(event) => event.stopPropagation()}
        >
          {items.map(({ label, icon: Icon, danger, onSelect }) => (
            <DropdownMenu.Item key={label} data-danger={danger || undefined} onSelect={onSelect}>
              {Icon && <Icon />}
              {label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
