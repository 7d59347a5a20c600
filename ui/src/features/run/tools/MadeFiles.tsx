import { File, FileImage, FileSpreadsheet } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type MadeFile, screenshotUrl } from "../../../api";
import { useLanguage } from "../../../locales";
import { bytesPhrase } from "../../../locales/phrases";

const PICTURE = /\.(png|jpe?g)$/i;
const TABLE = /\.(csv|tsv|xlsx?)$/i;

/** Files that a run wrote or downloaded. Pictures are shown. */
export function MadeFiles({ files, action }: { files: MadeFile[]; action?(file: MadeFile): ReactNode }) {
  return (
    <ul className="made-files ruled card">
      {files.map((file) => (
        <Entry key={`${file.hash} ${file.path}`} file={file} action={action?.(file)} />
      ))}
    </ul>
  );
}

function Entry({ file: { path, bytes, hash }, action }: { file: MadeFile; action: ReactNode }) {
  const language = useLanguage();
  const [unreadable, setUnreadable] = useState(false);
  const isPicture = PICTURE.test(path);
  const Icon = isPicture ? FileImage : TABLE.test(path) ? FileSpreadsheet : File;
  return (
    <li>
      <div className="row">
        <Icon className="muted" />
        <span className="grow truncate" title={path}>
          {path}
        </span>
        <span className="caption">{bytesPhrase(language, bytes)}</span>
        {action}
      </div>
      {isPicture && hash && !unreadable && (
        <img src={screenshotUrl(hash)} alt={path} draggable={false} onError={() => setUnreadable(true)} />
      )}
    </li>
  );
}
