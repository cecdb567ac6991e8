/**
 * Throws if the site has been redeployed since this page was loaded. What is named by its content cannot
 * come from another release, so this need only follow a fetch of a file whose name never changes.
 */
export async function checkRelease(): Promise<void> {
  const script = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  const page = await fetch(location.pathname, { cache: "no-cache" })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (page.includes('<script type="module"') && !page.includes(script)) {
    throw new Error("The site has been updated since this page was opened. Reload the page.");
  }
}
