export const notes = {
  notes: {
    title: "Site notes",
    new: "New note",
    import: "Import",
    imported_one: "{{count}} note was imported.",
    imported_other: "{{count}} notes were imported.",
    filter: "Filter by name or site",
    noMatch: "No notes here",
    noSite: "No site",
    kind: "Which notes",
    all: "All",
    own: "Yours",
    bundled: "Bundled",
    unsaved: "Unsaved",
    faulty: "Unreadable",
    expired: "Expired",
    unconfirmed: "Unconfirmed",
    unconfirmedHint: "Its facts were not seen on the site itself.",
    checked: "Checked {{date}}",
    expires: "Used until {{date}}",
    replaces: "Replaces a bundled note",
    fault: "This note cannot be read, so no run uses it.",
    expiredOn: "This note expired after {{date}}.",
    expiredHint: "Runs leave it out. If it is still true, edit it and set a later date.",
    frontMatter: "Keywords, checks and other details",
    edit: "Edit",
    name: "Name",
    namePlaceholder: "example-shop-orders",
    nameMissing: "Give the note a name",
    nameTaken: "Another note has this name",
    text: "The note’s text",
    save: "Save",
    cancel: "Cancel",
    discard: "Discard changes",
    discarded: "The changes were discarded.",
    undo: "Undo",
    draftKept: "Kept as a draft",
    savesCopy: "Saving makes a copy of your own, which runs use in place of the bundled note.",
    delete: "Delete",
    deleteTitle: "Delete “{{name}}”?",
    deleteForGood: "The note’s file is deleted for good.",
    deleteCopy: "Your copy is deleted, and the bundled note is used again.",
    skeleton: `+++
# Every line between the +++ marks is optional.
version = 1
# The site that the note is about, and what tasks call it.
site = "example.com"
names = ["Example"]
# Words that mark the tasks it helps with. With none, it fits every task on the site.
keywords = []
checked = {{today}}
# To have it left out after some day, add: expires = YYYY-MM-DD
+++
# A title

Write what you would tell a colleague who is new to this site:
where things are, which address skips a form, and how to tell that the task is done.
`,
    recall: {
      title: "What would a task recall?",
      lead: "Notes tell the model what it would otherwise learn by trial. Type a task to see which it would be given. No page is opened.",
      task: "Task",
      taskPlaceholder: "Flights from Shanghai to Beijing on Ctrip",
      url: "Start address (optional)",
      ask: "Test",
      none: "No note would be given.",
      noneHint: "Name the site in the task, or add its address.",
      source: "Source: {{source}}",
      open: "Open note",
      leftOut: "“{{note}}” fits, but would be left out.",
      expired: "It has expired: {{detail}}",
      outdated: "The page has changed, and these landmarks are gone: {{detail}}",
      warning: "There was a problem with the notes.",
    },
  },
} as const;
