import { ExternalLink } from "../../../components/ExternalLink";
import type { Frame } from "../runView";

export function Address({ frame }: { frame?: Frame }) {
  const { url = "", title } = frame?.observation ?? {};
  return (
    <p className="stage-address caption truncate" title={title}>
      <ExternalLink url={url} />
    </p>
  );
}
