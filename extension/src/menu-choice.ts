/** What a context menu was used on, left for the popup that it opens. */

export interface Choice {
  tabId?: number;
  frameId?: number;
  selection?: string;
  link?: string;
}

export function leaveMenuChoice(choice: Choice): Promise<void> {
  return chrome.storage.session.set({ choice });
}

export async function takeMenuChoice(): Promise<Choice | undefined> {
  const { choice } = await chrome.storage.session.get<{ choice?: Choice }>("choice");
  if (choice) await chrome.storage.session.remove("choice");
  return choice;
}
