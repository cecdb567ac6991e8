import { button, expect, runToTheEnd, test, unfoldSettings } from "./fixtures";

test("the address holds the settings, through reload and Back", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/events`);
  const events = page.getByLabel("Events", { exact: true });
  await expect(events).toHaveValue("100,000");
  await page.getByRole("radio", { name: "sealed" }).check();
  await expect(page.getByText("Your settings differ: it has targets=both.")).toBeVisible();
  await events.selectText();
  await events.pressSequentially("2e3");
  await expect(page).toHaveURL(/#\/scenario\/events\?targets=sealed&events=2e3$/);

  await page.reload();
  await expect(events).toHaveValue("2e3");
  await page.goBack();
  await expect(events).toHaveValue("100,000");
  await expect(page.getByRole("radio", { name: "sealed" })).toBeChecked();
  await page.goBack();
  await expect(page.getByRole("radio", { name: "both" })).toBeChecked();
});

test("a bad value names the cause and what is allowed, and blocks Run", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/events?events=40m&types=5&size=<b>1</b>&<i>x</i>=1&baseline=best`);
  await expect(page.getByRole("alert")).toContainText([
    "“40m” is out of range; use a whole number from 1 to 33,554,432.",
    "“5” is not an option; use one of 4, 16, 64.",
    "Unknown parameter “size”: events has targets, events, types, order, delivery, seed.",
    "Unknown parameter “<i>x</i>”",
    "Baseline “best” is not an option; use one of enum-sealed, enum-open,",
  ]);
  await expect(button(page, "Run")).toBeDisabled();

  for (let stray = 0; stray < 3; stray++) await button(page, "Remove it").first().click();
  await page.getByRole("radio", { name: "4", exact: true }).check();
  await unfoldSettings(page);
  await page.getByRole("radio", { name: "quick" }).check();
  await page.getByLabel("Events", { exact: true }).fill("1_000");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await runToTheEnd(page);
});

test("an unknown scenario or page says what there is", async ({ page, site }) => {
  await page.goto(`${site}#/scenario/event`);
  await expect(page.getByRole("alert")).toContainText("Unknown scenario “event”. The scenarios are: events");
  await page.goto(`${site}#/elsewhere`);
  await expect(page.getByRole("alert")).toContainText("There is no page at “/elsewhere”.");
});
