// The HTML pages, their content security policies, and the app's manifest.
import { createHash } from "node:crypto";
import { replaceOnce } from "./project";
import { type Bundle, textOf } from "./scripts";

export function integrityOf(content: Buffer | string): string {
  return `sha256-${createHash("sha256").update(content).digest("base64")}`;
}

function policy(...allowed: string[]): string {
  const directives = ["default-src 'none'", ...allowed, "base-uri 'none'", "form-action 'none'"];
  return `<meta http-equiv="Content-Security-Policy" content="${directives.join("; ")}">`;
}

const hostedPolicy = policy(
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
);

function withHead(page: string, lines: string[]): string {
  return replaceOnce(page, "</head>", `${lines.join("\n")}\n</head>`);
}

export function indexPage(template: string, { script, style }: Bundle, early: Bundle): string {
  return withHead(template, [
    hostedPolicy,
    '<link rel="icon" href="icon.svg">',
    '<link rel="manifest" href="manifest.webmanifest">',
    `<script type="module" async src="${early.script}"></script>`,
    `<link rel="stylesheet" href="${style}">`,
    `<script type="module" src="${script}"></script>`,
  ]);
}

/** What an <iframe> shows: one <hive-lab>, set up from the address. */
export function framePage({ script, style }: Bundle, build: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hivelab</title>
${hostedPolicy}
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="${style}">
<script defer src="${script}"></script>
<script defer src="embed.js?v=${build}"></script>
</head>
<body><noscript>This Hive playground needs JavaScript.</noscript></body>
</html>
`;
}

/** The single file without its engine and course, which site.SingleFile puts in place of the comment. */
export function singleFileTemplate(template: string, app: Bundle, icon: Buffer): string {
  // esbuild has already escaped "</script"; a comment's opening can also keep a script from ending.
  const script = textOf(app, app.script).replaceAll("<!--", "\\x3C!--");
  const style = textOf(app, app.style);
  const page = withHead(template, [
    policy(
      `script-src '${integrityOf(script)}' 'wasm-unsafe-eval'`,
      `style-src '${integrityOf(style)}'`,
      "img-src data:",
      "font-src data:",
      "worker-src blob:",
    ),
    `<link rel="icon" href="data:image/svg+xml;base64,${icon.toString("base64")}">`,
    `<style>${style}</style>`,
  ]);
  return replaceOnce(page, "</body>", `<!--hivelab-assets-->\n<script type="module">${script}</script>\n</body>`);
}

export const manifest = JSON.stringify({
  name: "hivelab",
  short_name: "hivelab",
  description: "Learn Hive's partitions and buckets on a warehouse that runs in your browser.",
  start_url: ".",
  scope: ".",
  display: "standalone",
  background_color: "#ffffff",
  theme_color: "#f7b500",
  icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
});
