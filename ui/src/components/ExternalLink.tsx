import type { ReactNode } from "react";
import { engine } from "../api";
import { toastProblem } from "../state/toasts";

/** Opens in the system's browser. Anything but a web address stays plain text. */
export function ExternalLink({ url, children = url }: { url: string; children?: ReactNode }) {
  if (!/^https?:\/\//i.test(url)) return <span>{children}</span>;
  return (
    <a
      className="link"
      href={url}
      title={url}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        engine.openLink(url).catch(toastProblem);
      }}
    >
      {children}
    </a>
  );
}
