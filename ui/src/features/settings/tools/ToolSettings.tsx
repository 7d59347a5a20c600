import "./tools.css";
import type { Settings } from "../../../api";
import { ImportSection } from "./ImportSection";
import { McpSection } from "./McpSection";
import { PythonSection } from "./PythonSection";
import { SearchSection } from "./SearchSection";

export function ToolSettings({ settings }: { settings: Settings }) {
  return (
    <>
      <SearchSection search={settings.search} />
      <PythonSection python={settings.python} />
      <McpSection />
      <ImportSection />
    </>
  );
}
