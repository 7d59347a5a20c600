export const problems = {
  problem: {
    browser_missing: {
      what: "No browser was found.",
      remedy: "Install Chrome, Chromium or Edge, or give its path in the settings.",
    },
    browser_failed: { what: "The browser failed.", remedy: "Check the browser in the settings and run again." },
    browser_closed: { what: "The browser was closed.", remedy: "Run again and leave its window open." },
    browser_confined: {
      what: "A browser installed as a snap cannot open browser profiles.",
      remedy: "Waymark uses any other Chrome, Chromium or Edge that is installed.",
    },
    my_browser: { what: "Your Chrome could not be used.", remedy: "Try again, or run without My Chrome." },
    profile_in_use: {
      what: "Another run is using this browser profile.",
      remedy: "Wait for that run to end, or choose another profile.",
    },
    start_page_failed: {
      what: "The start page did not open.",
      remedy:
        "Check the address and your connection. An intranet may need its certificate added in the browser settings.",
    },
    no_model: { what: "No model is set.", remedy: "Add one in the settings." },
    bad_key: { what: "The provider refused the key.", remedy: "Enter a valid key for this address." },
    no_credit: { what: "The account is out of credit.", remedy: "Top it up, or use another provider." },
    model_unreachable: {
      what: "The model could not be reached.",
      remedy: "Check the base URL, and that the server is running.",
    },
    model_busy: { what: "The model is busy.", remedy: "Wait a moment and try again." },
    model_rejected: {
      what: "The provider rejected the request.",
      remedy: "Check the model’s name, and that it supports tool calls.",
    },
    model_refused: { what: "The model declined to go on.", remedy: "Reword the task, or choose another model." },
    moderated: {
      what: "The provider’s content filter stopped the request.",
      remedy: "The task or a page set it off. Start from another page, or use another provider.",
    },
    service_off: {
      what: "The key is fine, but the model service is not switched on.",
      remedy: "Switch it on in the provider’s console.",
    },
    upstream_rejected: {
      what: "The provider behind the gateway rejected the request.",
      remedy: "Choose another model, or another of its providers at the gateway.",
    },
    unusable_reply: { what: "The model gave no usable action.", remedy: "Try a model that is better at tool calls." },
    step_limit: { what: "The step limit was reached.", remedy: "Raise the limit, or split the task." },
    time_limit: { what: "The time limit was reached.", remedy: "Raise the limit, or split the task." },
    checks_unmet: {
      what: "What was asked was not achieved.",
      remedy: "See what is unmet and why, then adjust the task.",
    },
    weak_checks: {
      what: "Not everything is proved.",
      remedy: "Check what is unproved before you rely on the result.",
    },
    context_too_small: {
      what: "The task and the page do not fit the model’s context.",
      remedy: "Raise it to 16,384 or more in the model’s server. In Ollama and LM Studio, that is “Context length”.",
    },
    loop: {
      what: "The agent went round in circles.",
      remedy: "Say in the task which way to take, or start from a closer address.",
    },
    images_rejected: {
      what: "The model takes no images, so the run went on with text.",
      remedy: "Choose to send it text alone in the settings.",
    },
    needs_person: {
      what: "The model had a question, and nobody was there.",
      remedy: "Put the answer in the task and run it again.",
    },
    wall: {
      what: "The site asks for a captcha or a login.",
      remedy: "Run it again from this window, and take over when asked.",
    },
    needs_approval: {
      what: "An action needed your approval, and nobody was there.",
      remedy: "Run it again from this window, and decide when asked.",
    },
    login_used: { what: "A kept login was used.", remedy: "Your logins are under Settings → Browser." },
    password_hidden: {
      what: "A password in the task was taken out of the history.",
      remedy: "You can save it as a secret when the run ends.",
    },
    tool_unavailable: { what: "A tool could not be used.", remedy: "Check it under Settings, Tools." },
    gave_up: {
      what: "The task was not done.",
      remedy: "Read what was searched and found, then edit the task.",
    },
    signed_out: { what: "The routine is not signed in.", remedy: "Sign in, and it can go on." },
    repair_waits: {
      what: "The routine no longer fits the site, and a model found a repair.",
      remedy: "Accept or reject the repair, and then resume.",
    },
    routine_mismatch: {
      what: "The page no longer matches the routine.",
      remedy: "Run the task with a model instead.",
    },
    interrupted: { what: "Waymark closed during this run.", remedy: "Its finished steps are kept." },
    bad_input: { what: "Something entered cannot be used.", remedy: "Correct it and try again." },
    storage: {
      what: "Waymark’s data could not be read or written.",
      remedy: "Check the folder’s permissions and free space, or set WAYMARK_HOME to another folder.",
    },
    not_found: { what: "This was not found.", remedy: "It may have been removed." },
  },
} as const;
