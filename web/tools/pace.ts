/** Lets the browser finish opening the tab, as it has by the time a person presses Run. */
export const READING_TIME_MS = 2000;
