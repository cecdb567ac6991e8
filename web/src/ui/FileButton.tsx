import type { JSX } from "preact";

interface FileButtonProps {
  children: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ children, multiple, onFiles }: FileButtonProps): JSX.Element {
  return (
    <label class="file-button">
      {children}
      <input
        type="file"
        multiple={multiple}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
