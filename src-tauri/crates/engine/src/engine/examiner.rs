//! Choosing the examiner, and its key.

use waymark_agent::run::Examiner;
use waymark_model::{self as model, Provider, parse_base_url};
use waymark_protocol::{ConnectionTest, ModelSettings, Problem};

use super::Engine;
use crate::RunOptions;

impl Engine {
    /// Puts one question to an examiner, with `key`, or without one with the key that a run would use.
    pub async fn test_examiner(&self, model: &ModelSettings, key: Option<&str>) -> Result<ConnectionTest, Problem> {
        Examiner::new(self.saved_models_examiner(model, key)?, &model.model, false).test().await
    }

    /// The models that an examiner's endpoint lists. The key is as for [`Self::test_examiner`].
    pub async fn list_examiners(&self, model: &ModelSettings, key: Option<&str>) -> Result<Vec<String>, Problem> {
        self.saved_models_examiner(model, key)?.models().await
    }

    pub(super) fn examiner(&self, main: &ModelSettings, options: &RunOptions) -> Result<Examiner, Problem> {
        let settings = self.settings()?;
        let has_saved_main = settings.model.is_some_and(|saved| is_same_address(&saved.base_url, &main.base_url));
        // A saved name with no address is that of a model at the saved main address.
        let saved = settings.examiner.filter(|saved| has_saved_main || has_address(saved)).unwrap_or_default();
        let named = named(saved, main, options);
        let chosen = beside(main, &named);
        Ok(Examiner::new(self.examiners_provider(&named, main, None)?, &chosen.model, chosen == *main))
    }

    fn saved_models_examiner(&self, named: &ModelSettings, key: Option<&str>) -> Result<Box<dyn Provider>, Problem> {
        self.examiners_provider(named, &self.settings()?.model.unwrap_or_default(), key)
    }

    /// The main model's key stays at its own origin, and the examiner's goes only to an address named for it.
    fn examiners_provider(
        &self,
        named: &ModelSettings,
        main: &ModelSettings,
        key: Option<&str>,
    ) -> Result<Box<dyn Provider>, Problem> {
        let (chosen, origin) = (beside(main, named), |url| parse_base_url(url).ok().map(|url| url.origin()));
        let own = self.config.examiner_api_key.as_deref().filter(|_| has_address(named));
        let shared = self.config.api_key.as_deref().filter(|_| origin(&chosen.base_url) == origin(&main.base_url));
        let given = key.map(str::trim).filter(|key| !key.is_empty()).or(own).or(shared);
        model::connect(&chosen, self.key_for(&chosen.base_url, given)?)
    }
}

/// What the options and the settings say of the examiner. The saved name and format go only with the saved address.
fn named(saved: ModelSettings, main: &ModelSettings, options: &RunOptions) -> ModelSettings {
    let at = match &options.examiner_base_url {
        Some(url) if is_same_address(url, &beside(main, &saved).base_url) => {
            ModelSettings { base_url: url.clone(), ..saved }
        }
        Some(url) => ModelSettings { base_url: url.clone(), ..ModelSettings::default() },
        None => saved,
    };
    ModelSettings { model: options.examiner_model.clone().unwrap_or(at.model), ..at }
}

/// At the main model's address, what is not named is the main model's.
fn beside(main: &ModelSettings, named: &ModelSettings) -> ModelSettings {
    if has_address(named) && !is_same_address(&named.base_url, &main.base_url) {
        return named.clone();
    }
    let model = if named.model.trim().is_empty() { &main.model } else { &named.model };
    ModelSettings { base_url: main.base_url.clone(), model: model.clone(), api: named.api.or(main.api) }
}

fn has_address(model: &ModelSettings) -> bool {
    !model.base_url.trim().is_empty()
}

fn is_same_address(one: &str, other: &str) -> bool {
    parse_base_url(one).is_ok_and(|one| parse_base_url(other).is_ok_and(|other| one == other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_goes_only_with_its_own_address() {
        let at = |url: &str, model: &str| ModelSettings { base_url: url.into(), model: model.into(), api: None };
        let (a, b, c) = ("http://a.test/v1", "http://b.test/v1", "http://c.test/v1");
        let cases = [
            (at("", ""), None, None, at(a, "main")),
            (at("", ""), None, Some("given"), at(a, "given")),
            (at("", "saved"), None, None, at(a, "saved")),
            (at("", "saved"), Some(b), None, at(b, "")),
            (at(b, "saved"), None, Some("given"), at(b, "given")),
            (at(b, "saved"), Some(b), None, at(b, "saved")),
            (at(b, "saved"), Some(c), None, at(c, "")),
            (at(b, "saved"), Some(a), None, at(a, "main")),
        ];
        for (saved, url, model, expected) in cases {
            let (examiner_base_url, examiner_model) = (url.map(Into::into), model.map(Into::into));
            let options = RunOptions { examiner_base_url, examiner_model, ..RunOptions::default() };
            assert_eq!(beside(&at(a, "main"), &named(saved, &at(a, "main"), &options)), expected);
        }
    }
}
