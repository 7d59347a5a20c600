//! Providers' usual addresses.

use waymark_protocol::Preset;

/// Id, name, base URL, a model to suggest, and where keys are made.
const HOSTED: [(&str, &str, &str, &str, &str); 8] = [
    (
        "dashscope",
        "DashScope",
        "https://dashscope.aliyuncs.com/compatible-mode/v1",
        "qwen-plus",
        "https://bailian.console.aliyun.com/?tab=model#/api-key",
    ),
    (
        "dashscope-intl",
        "DashScope (Singapore)",
        "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        "qwen-plus",
        "https://modelstudio.console.alibabacloud.com/",
    ),
    ("deepseek", "DeepSeek", "https://api.deepseek.com", "deepseek-flash", "https://platform.deepseek.com/api_keys"),
    ("openai", "OpenAI", "https://api.openai.com/v1", "gpt-6-luna", "https://platform.openai.com/api-keys"),
    ("azure", "Azure", "https://YOUR-RESOURCE.openai.azure.com/openai/v1", "gpt-6-luna", "https://ai.azure.com/"),
    (
        "anthropic",
        "Anthropic",
        "https://api.anthropic.com/v1",
        "claude-opus-5-5",
        "https://platform.claude.com/settings/keys",
    ),
    (
        "gemini",
        "Gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "gemini-flash-latest",
        "https://aistudio.google.com/apikey",
    ),
    (
        "openrouter",
        "OpenRouter",
        "https://openrouter.ai/api/v1",
        "openai/gpt-6-luna",
        "https://openrouter.ai/settings/keys",
    ),
];

/// Id, name, ports with the current default first, and where the program is found.
const LOCAL: [(&str, &str, &[u16], &str); 3] = [
    ("ollama", "Ollama", &[11434], "https://ollama.com/download"),
    ("llama-cpp", "llama.cpp", &[9931, 8080], "https://github.com/ggml-org/llama.cpp"),
    ("lm-studio", "LM Studio", &[1234], "https://lmstudio.ai/"),
];

pub fn presets() -> Vec<Preset> {
    let preset = |id: &str, name: &str, base_url, model: Option<&str>, get_url: &str| Preset {
        id: id.into(),
        name: name.into(),
        base_url,
        needs_key: model.is_some(),
        model: model.map(String::from),
        get_url: get_url.into(),
    };
    let hosted = HOSTED.map(|(id, name, base_url, model, keys)| preset(id, name, base_url.into(), Some(model), keys));
    let local = LOCAL.map(|(id, name, ports, program)| preset(id, name, local_url(ports[0]), None, program));
    hosted.into_iter().chain(local).collect()
}

pub fn usual_local_servers() -> Vec<String> {
    LOCAL.iter().flat_map(|(_, _, ports, _)| ports.iter().copied().map(local_url)).collect()
}

/// The server that usually listens on a port.
pub(super) fn local_server_on(port: u16) -> Option<&'static str> {
    LOCAL.iter().find(|(_, _, ports, _)| ports.contains(&port)).map(|(_, name, ..)| *name)
}

fn local_url(port: u16) -> String {
    format!("http://127.0.0.1:{port}/v1")
}
