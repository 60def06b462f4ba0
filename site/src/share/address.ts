export const sharePrefix = "#/share/";

/** The engine's part of a share link, from the whole address, its fragment or that part alone. */
export function linkText(address: string): string {
  const at = address.indexOf(sharePrefix);
  return at < 0 ? address : address.slice(at + sharePrefix.length);
}
