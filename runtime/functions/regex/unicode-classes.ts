/** Each general category, followed by its aliases. */
const CATEGORIES =
  "C Other,Cc Control Cntrl,Cf Format,Cn Unassigned,Co Privateuse,Cs Surrogate,L Letter,Lc Casedletter," +
  "Ll Lowercaseletter,Lm Modifierletter,Lo Otherletter,Lt Titlecaseletter,Lu Uppercaseletter,M Mark Combiningmark," +
  "Mc Spacingmark,Me Enclosingmark,Mn Nonspacingmark,N Number,Nd Decimalnumber Digit,Nl Letternumber,No Othernumber," +
  "P Punctuation Punct,Pc Connectorpunctuation,Pd Dashpunctuation,Pe Closepunctuation,Pf Finalpunctuation," +
  "Pi Initialpunctuation,Po Otherpunctuation,Ps Openpunctuation,S Symbol,Sc Currencysymbol,Sk Modifiersymbol," +
  "Sm Mathsymbol,So Othersymbol,Z Separator,Zl Lineseparator,Zp Paragraphseparator,Zs Spaceseparator";

/** Classes that re2js has and Go has not. */
const RE2JS_ONLY_CLASS = /^(?:Alphabetic|Dash|Emoji|Lowercase|Math|Uppercase|Unknown|Garay|Sidetic|Sunuwar|Todhri)$/;

const TOKEN = /\\Q.*?(?:\\E|$)|\\([pP])(?:\{(\^?)([\w -]*)\}|([a-z]))|\\./gs;

function normalizeClassName(rawName: string): string {
  const compactName = rawName.replace(/[_ -]/g, "");
  const name = compactName.charAt(0).toUpperCase() + compactName.slice(1).toLowerCase();
  if (RE2JS_ONLY_CLASS.test(name)) return name.toLowerCase();
  const categories = CATEGORIES.split(",").map((names) => names.split(" "));
  return categories.find((names) => names.includes(name))?.[0] ?? name;
}

/**
 * Rewrites each name in `\p{...}` so that re2js accepts it exactly if Go does. Go ignores case, spaces, hyphens and
 * underscores in a name, and therefore rejects a script whose canonical name has an underscore.
 */
export function normalizeClassNames(pattern: string): string {
  return pattern.replace(TOKEN, (token, letter?: string, caret = "", long?: string, short?: string) =>
    letter ? `\\${letter}{${caret}${normalizeClassName(long ?? short!)}}` : token,
  );
}
