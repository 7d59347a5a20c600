//! Why a key of `config.toml` has no counterpart.

pub fn why(name: &str) -> &'static str {
    match name.split('.').collect::<Vec<_>>()[..] {
        ["llm", profile, _] if profile != "vision" => "Waymark has one main model and one vision model.",
        ["llm", .., "max_tokens"] => "Waymark sets the length of a reply itself.",
        ["llm", .., "max_input_tokens"] => "A run is limited by steps and time, not by its total of tokens.",
        ["llm", .., "temperature"] => "Waymark has no such setting, since many models reject it.",
        ["browser", "disable_security"] => "Waymark never turns the browser's security off.",
        ["browser", "extra_chromium_args"] => "Start the browser with them yourself, and pass --cdp-url.",
        ["browser", "cdp_url"] => "It is not saved. Pass --cdp-url to a run.",
        ["browser", "wss_url"] => "Waymark does not speak to a Playwright server. Pass --cdp-url to a run.",
        ["browser", "max_content_length"] => "Waymark reads a whole page, a part at a time.",
        ["browser", "proxy", _] => "Waymark has no proxy setting of its own.",
        ["search", "retry_delay" | "max_retries"] => "An engine that fails is not waited for: the next one is tried.",
        ["search", "lang" | "country"] => "The language of the query decides.",
        ["sandbox", "use_sandbox"] => "Python always runs in a sandbox, or else only with your approval.",
        ["sandbox", "image" | "work_dir" | "cpu_limit"] => {
            "The sandbox is not Docker, and works in the run's workspace."
        }
        ["sandbox", "network_enabled"] => "The sandbox never has a network.",
        ["daytona", "sandbox_image_name" | "sandbox_entrypoint" | "VNC_password"] => {
            "Daytona runs only Python here, in its default image and with no desktop."
        }
        ["mcp", "server_reference"] => "It names OpenManus's own server. Waymark's is `waymark mcp`.",
        ["runflow", "use_data_analysis_agent"] => "The one agent analyses data with Python.",
        _ => "Waymark does not know this key.",
    }
}
