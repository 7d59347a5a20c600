import type { ReactNode } from "react";

interface Props {
  name: string;
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
  children: ReactNode;
}

/** A button that opens the system's file chooser. */
export function FileButton({ onFiles, children, ...input }: Props) {
  return (
    <label className="button file-button">
      {children}
      <input
        type="file"
        {...input}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Or choosing the same file again would be no change.
          target.value = "";
          if (files.length) onFiles(files);
        }}
      />
    </label>
  );
}
