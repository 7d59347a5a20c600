import "@fontsource/inter/latin-400.css";
import "@fontsource/inter/latin-500.css";
import "@fontsource/inter/latin-600.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/feedback.css";
import "./styles/layers.css";
import "./styles/pickers.css";
import "./styles/shelf.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { engine, queryClient } from "./api";
import { App } from "./app/App";
import { rememberChoices } from "./features/launcher/choices";
import { learnWordings } from "./locales/facts";
import { followDesktop } from "./state/desktop";
import { followTheme } from "./state/theme";

followTheme();
followDesktop();
rememberChoices();
learnWordings(await engine.wordings());

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
