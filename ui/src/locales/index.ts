import i18next from "i18next";
import { initReactI18next, useTranslation } from "react-i18next";
import type { Language } from "../api";
import { en } from "./en";
import { zh } from "./zh";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

/** Each language goes by its own name, so that it can be found from the other. */
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", zh: "中文" };

function languageOf(tag: string): Language {
  return tag.toLowerCase().startsWith("zh") ? "zh" : "en";
}

void i18next.use(initReactI18next).init({
  resources: { en: { translation: en }, zh: { translation: zh } },
  lng: "en",
  initAsync: false,
  // React escapes the values, and they are never read as templates themselves.
  interpolation: { escapeValue: false, skipOnVariables: true },
});

/** Switches to a language, or with none keeps to the system's. Returns the way to stop that. */
export function followLanguage(chosen: Language | null): () => void {
  const apply = () => {
    const language = chosen ?? languageOf(navigator.language);
    document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
    void i18next.changeLanguage(language);
  };
  apply();
  addEventListener("languagechange", apply);
  return () => removeEventListener("languagechange", apply);
}

export function useLanguage(): Language {
  return languageOf(useTranslation().i18n.language);
}
