import { sharePrefix } from "./address";

export interface Shared {
  script: string;
  link: string;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark] ?? mark);
}

/** The link brings the profile and the files. The script stays in the `<pre>`, to be read and edited there. */
export function elementCode(site: URL, { script, link }: Shared): string {
  return [
    `<script src="${new URL("embed.js", site)}" defer></script>`,
    `<hive-lab link="${link}">`,
    `<pre>${escapeHtml(script.trim())}</pre>`,
    "</hive-lab>",
  ].join("\n");
}

export function frameCode(site: URL, { link }: Shared): string {
  const source = new URL(`embed.html${sharePrefix}${link}`, site);
  return `<iframe src="${source}" title="Hive playground" width="100%" height="520" loading="lazy" frameborder="0"></iframe>`;
}
