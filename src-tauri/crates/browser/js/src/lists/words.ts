// What the words around a list mean.

import { tidy } from "../text";

export type Step = "next" | "previous" | "first" | "last" | "more";

const PAGE = "page|seite|página|pagina|strona|страница|sida|side|sivu|sayfa|trang|halaman|results|posts|entries|\\d+";
const phrase = (words: string) => new RegExp(`^(go to (the )?)?((${PAGE}) )?(${words})( (${PAGE}))*$`, "iu");
const STEPS: [Step, RegExp][] = [
  [
    "next",
    phrase(
      "next|older|[下后後]一?[页頁]|次へ|次のページ|次|다음|다음 페이지|weiter|nächste|suivante?|siguiente|próxim[ao]|seguinte|" +
        "successiv[ao]|avanti|volgende|następna|dalej|další|далее|следующая|вперёд|вперед|nästa|neste|næste|seuraava|" +
        "sonraki|tiếp|berikutnya|ถัดไป|التالي|הבא",
    ),
  ],
  [
    "previous",
    phrase(
      "prev|previous|newer|[上前]一?[页頁]|前へ|前のページ|이전|zurück|vorherige|précédente?|anterior|precedente|vorige|" +
        "poprzednia|předchozí|назад|предыдущая|föregående|forrige|edellinen|önceki|trước|sebelumnya|ก่อนหน้า|السابق|הקודם",
    ),
  ],
  ["first", phrase("first|第一[页頁]|首[页頁]|erste|première|primera")],
  ["last", phrase("last|[尾末][页頁]|最[后後]一?[页頁]|letzte|dernière|última")],
  [
    "more",
    new RegExp(
      "^((load|show|see|view) (\\d+ )?(more|older|next)( (?!filter|option|detail|info|about)[\\p{L}\\d]+){0,3}|more( results| items)?|" +
        "(点击|點擊)?(加载|加載|載入|显示|顯示|查看|展开)更多\\p{L}{0,4}|更多|もっと見る|さらに表示|더 ?보기|mehr (laden|anzeigen)|" +
        "(voir|afficher|charger) plus|(ver|cargar|mostrar|carregar) (más|mais)|показать ещ[её])$",
      "iu",
    ),
  ],
];

/** The step that a control's whole name stands for. */
export function stepNamed(name: string): Step | undefined {
  if (name.length > 50) return undefined;
  const words = tidy(name.replace(/[(（].*[)）]/, "").replace(/[^\p{L}\p{M}\d]/gu, " "));
  return STEPS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function stepDrawn(glyph: string): Step | undefined {
  if (/^([>›→❯▶►▸⟩〉＞]|chevron_right|navigate_next)$/.test(glyph)) return "next";
  if (/^([<‹←❮◀◄◂⟨〈＜]|chevron_left|navigate_before)$/.test(glyph)) return "previous";
  if (/^(»|>>|››|>\||⏭|last_page)$/.test(glyph)) return "last";
  return /^(«|<<|‹‹|\|<|⏮|first_page)$/.test(glyph) ? "first" : undefined;
}

export function stepHinted(words: string[]): Step | undefined {
  const has = (pattern: RegExp) => words.some((word) => pattern.test(word));
  if (has(/^(jump|quicknext|quickprev)$/)) return undefined;
  const isDouble = has(/^(double|chevrons|angles)$/);
  if (has(/^first$/) || (isDouble && has(/^left$/))) return "first";
  if (has(/^last$/) || (isDouble && has(/^right$/))) return "last";
  const isArrow = has(/^(arrow|chevron|angle|caret|icon|glyphicon|anticon)$/);
  if (has(/^(prev|previous)$/)) return "previous";
  if (has(/^next$/) || (isArrow && has(/^(right|forward)$/))) return "next";
  if (isArrow && has(/^(left|back)$/)) return "previous";
  return has(/^loadmore$/) || (has(/^load$/) && has(/^more$/)) ? "more" : undefined;
}

export const isSumLabel = (text: string) =>
  /^((grand |sub-?|page )?totals?|sum|summe|gesamt|(本页)?(合\s*[计計]|[总總][计計]|小[计計]|汇总))\s*([(（].*[)）])?[:：]?$/i.test(
    text,
  );

export const isLoading = (text: string) =>
  /^(loading( more)?( \p{L}+)?(?=[.…])|loading|please wait|(正在|数据|努力)?加载(中|更多(?=[.…]))|正在加载)[\s.…]*$/iu.test(
    text,
  );

export const isFailure = (text: string) =>
  text.length < 80 &&
  /^(an error (has )?(happened|occurred)|something went wrong|(failed|unable) to (load|fetch)|could ?n[o'’]t load|error (loading|fetching)|(数据)?(加载|请求)(失败|出错))/i.test(
    text,
  );

/** What stands in for rows while there are none. */
export const isPlaceholder = (text: string) =>
  text.length < 60 &&
  (isLoading(text) ||
    /^(no (more |matching )?(data|results|records|items|rows)( found| available)?|暂无数据|没有更多了?)[.。]?$/i.test(
      text,
    ));

/** A heading that divides one list by day or by letter. */
export const isDivider = (text: string) =>
  /^(\p{L}|today|yesterday|今天|昨天|.{0,20}(\d[-/.年月]\d|\b(19|20)\d\d\b).{0,12}|(\p{L}+,? ){1,2}\d\d?|\d\d? \p{L}+)$/iu.test(
    text,
  ) && !/results|items|deals/i.test(text);

export interface Count {
  total?: number;
  /** The numbers of the first and last row shown. */
  from?: number;
  to?: number;
  page?: number;
  pages?: number;
  /** Nothing but a list would be spoken of so. */
  sure?: boolean;
}

const N = "(\\d{1,3}(?:[,.\u00a0\u202f]\\d{3})+|\\d+)";
const OF = "(?:of|out of|/|von|sur|de|di|van|из|[,，]? ?[总總]?共)";
const THINGS = "results?|items?|records?|rows?|entries|products?|matches|ergebnisse|einträge|résultats|resultados";
const RANGE = new RegExp(`${N} ?(?:[-–—~]|to|bis|à|a|至|到第?) ?${N} ?(?:\\p{L}+ ?){0,2}?${OF} ?${N}(?![+\\d])`, "iu");
const PAGES = new RegExp(
  `(?:page|seite|página) ${N} ?${OF} ?${N}|${N} ?[页頁]? ?(?:/|/? ?[,，]? ?共) ?${N} ?[页頁]`,
  "iu",
);
const TOTALS = [
  `(?:共|总计|总共|總共|找到|总数)(?:有|计|找到)?[:：]? ?${N} ?(?:[条條个個项項件笔筆位家份名篇本]|$)`,
  `(?:showing|viewing|viewed|loaded|displaying) ${N} (?:\\p{L}+ )?(?:of|out of) ${N}`,
  `${N} (?:of|out of) ${N} (?!pages|stars)\\p{L}+`,
  `^(?:found |total:? |showing all |all )?${N} ?(?:${THINGS}|[条个](?:结果|记录|数据))(?! ?(?:per|/|in (?:your )?(?:cart|basket|bag)))(?!\\p{sc=Latin})`,
  `${N} (?:\\p{L}+ ){1,2}(?:found|in total)`,
  `(?:total (?:${THINGS})|results|records):? ${N}$`,
].map((pattern) => new RegExp(pattern, "iu"));
const AT_PAGER = new RegExp(
  `total:? ${N}(?![.,]?\\d)|(?:^|\\D )${N}(?!\\p{sc=Latin}) ?(?:[个条] ?)?(?!ms$|pages?|per|[页頁条]|go|next|last)(\\p{L}{2,})$`,
  "iu",
);

const numbersIn = (found: RegExpExecArray | null | undefined) =>
  (found?.slice(1) ?? []).filter((it) => /^\d/.test(it ?? "")).map((it) => Number(it.replace(/\D/g, "")));

/** What a line says of a list's size. Beside a pager, or with a noun from the list's `title`, less is enough. */
export function countIn(text: string, atPager: boolean, title: string): Count {
  if (/selected|[已被]选|选中|\b(about|over|step)\b|约|\p{Sc}/iu.test(text)) return {};
  const [page, pages] = numbersIn(PAGES.exec(text) ?? (atPager ? /^(\d+) ?(?:\/|of) ?(\d+)$/.exec(text) : null));
  const count: Count = page && pages ? { page, pages } : {};
  const [from, to, all] = numbersIn(RANGE.exec(text));
  if (from !== undefined && to !== undefined && all !== undefined && from <= to + 1 && from <= all) {
    return { ...count, from, to, total: all, sure: true };
  }
  const rest = text.replace(PAGES, "").trim();
  const totalIn = (words: string) => numbersIn(TOTALS.map((pattern) => pattern.exec(words)).find(Boolean)).at(-1);
  // After a count of matches, brackets tell how many there are with no filter.
  const stated = totalIn(rest.replace(/ ?[(（].*/, "")) ?? totalIn(rest);
  if (stated !== undefined) return { ...count, total: stated, sure: true };
  const [, noun] = /^\d[\d,]* ?个? ?(\p{L}{2,})$/u.exec(rest) ?? [];
  const isNamed = noun !== undefined && title.toLowerCase().includes(noun.toLowerCase());
  const inTitle = text === title ? /\p{L} ?[(（](\d[\d,]*)[)）]$/u.exec(text) : null;
  const [total] = numbersIn(inTitle ?? (atPager || isNamed ? AT_PAGER.exec(rest) : null));
  const isYear = inTitle !== null && /^(19|20)\d\d$/.test(String(total));
  const endsInControl = stepNamed(rest.replace(/.*\d/, "")) !== undefined && !/total/i.test(rest);
  return total === undefined || isYear || endsInControl ? count : { ...count, total };
}
