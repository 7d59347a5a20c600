//! Recognises pages that only a person may get past. Waymark never tries to.

use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::{Element, Fact, Observation, Problem, ProblemCode, worded};

/// A page with more to say than this has content of its own, even if that is about captchas.
const LONGEST_WALL: usize = 900;
/// A company, a name, a password and a code.
const MOST_SIGN_IN_FIELDS: usize = 4;

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?i){source}")).expect("a valid pattern")
}

static CHALLENGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "(verify|prove|confirm) (that )?you('re| are) (a )?human|not a robot|are you (a )?(robot|human)|unusual traffic|\
         checking your browser|(complete|solve|enter) (the|this) (security check|captcha|characters)|press (&|and) hold|\
         人机验证|完成(安全)?验证|安全验证|拖动.{0,6}滑块|滑动验证|(图形|图片)验证码|访问(过于频繁|异常)",
    )
});
static TURNED_AWAY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"block|\bbots?\b|automat|captcha|just a moment|验证|拦截"));
static SIGN_IN: LazyLock<Regex> = LazyLock::new(|| pattern("(sign|log)[ -]?(in|on)|登录|登陆"));
static SIGN_IN_PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"/(sign|log)[_-]?(in|on)(\.\w+)?/?$"));
static CAPTCHA: LazyLock<Regex> = LazyLock::new(|| pattern("captcha"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wall {
    /// A captcha, or a page that turns programs away.
    Bot,
    Login,
}

worded! {
    enum Walled {
        Bot => "a captcha or a bot wall", "人机验证或访问拦截";
        Login => "a login", "登录页面";
        Met { wall: Fact, url: String } =>
            "The run met {wall} at {url}. Run the task in the window, or in a terminal with the browser visible, \
            to get past it yourself.",
            "运行在 {url} 遇到了{wall}。请在窗口中运行此任务，或在终端中运行并显示浏览器，以便亲自处理。";
    }
}

impl Wall {
    pub fn on(page: &Observation) -> Option<Self> {
        let cells = page.passages.iter().flat_map(|passage| &passage.cells);
        let text = cells.fold(page.title.clone(), |text, cell| text + " " + cell);
        if text.chars().count() > LONGEST_WALL {
            return None;
        }
        let fields: Vec<_> = page.elements.iter().filter(|element| element.role == "input").collect();
        let passwords: Vec<_> = fields.iter().filter(|field| field.password).collect();
        let is_turned_away = match page.status {
            // No standard gives these two a meaning, and bot filters use them.
            Some(430 | 432) => true,
            Some(403 | 429 | 503) => TURNED_AWAY.is_match(&text),
            _ => false,
        };
        let path = page.url.split('?').next().unwrap_or_default();
        if is_turned_away
            || (fields.len() <= 1 && passwords.is_empty() && (CHALLENGE.is_match(&text) || CAPTCHA.is_match(path)))
        {
            return Some(Self::Bot);
        }
        let is_unfilled = passwords.iter().all(|field| field.value.as_ref().is_none_or(String::is_empty));
        (passwords.len() == 1 && is_unfilled && fields.len() <= 3 && SIGN_IN.is_match(&text)).then_some(Self::Login)
    }

    /// Whether a control is a captcha within a page that is otherwise open.
    pub fn is_challenge(element: &Element) -> bool {
        element.role != "link" && (CHALLENGE.is_match(&element.name) || CAPTCHA.is_match(&element.name))
    }

    /// Whether a task can be done with this wall still standing, as one about the login form itself can.
    pub fn may_be_the_goal(self, task: &str) -> bool {
        self == Self::Login && SIGN_IN.is_match(task)
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Bot => {
                "This page is a captcha or a bot wall. Do not try to get past it: call ask_user to hand it to the person."
            }
            Self::Login => {
                "This page asks for a login. Use only what the task or the person gave you; otherwise call ask_user."
            }
        }
    }

    pub fn problem(self, url: &str) -> Problem {
        let wall = if self == Self::Bot { Walled::Bot } else { Walled::Login };
        Problem::new(ProblemCode::Wall, Walled::Met { wall: wall.into(), url: url.into() })
    }
}

/// Several password fields are for choosing one.
pub fn asks_for_password(page: &Observation) -> bool {
    page.elements.iter().filter(|element| element.password).count() == 1
}

/// Whether signing in is all that the page is for, by password or in another way, such as a code to scan.
pub fn is_sign_in_page(page: &Observation) -> bool {
    let fields = page.elements.iter().filter(|element| element.role == "input").count();
    let is_the_place =
        asks_for_password(page) || page.url.split('?').next().is_some_and(|it| SIGN_IN_PATH.is_match(it));
    page.status == Some(401) || (is_the_place && fields <= MOST_SIGN_IN_FIELDS && sign_in_words(page).next().is_some())
}

/// What shows that a visitor is not signed in. Unlike a [`Wall`], it may be a small part of an open page.
pub enum Door {
    Password,
    /// What the page says of signing in, as beside a code to scan.
    Words(Vec<String>),
}

impl Door {
    pub fn on(page: &Observation) -> Option<Self> {
        if asks_for_password(page) {
            return Some(Self::Password);
        }
        let words: Vec<_> = sign_in_words(page).cloned().collect();
        (!words.is_empty()).then_some(Self::Words(words))
    }

    /// Words are compared whole, since 退出登录 ("sign out") is itself a word of signing in.
    pub fn is_passed(&self, page: &Observation) -> bool {
        !asks_for_password(page)
            && match self {
                Self::Password => true,
                Self::Words(words) => words.iter().any(|gone| sign_in_words(page).all(|word| word != gone)),
            }
    }
}

fn sign_in_words(page: &Observation) -> impl Iterator<Item = &String> {
    let names = page.elements.iter().map(|element| &element.name);
    let texts = page.passages.iter().flat_map(|passage| &passage.cells);
    [&page.title].into_iter().chain(names).chain(texts).filter(|text| SIGN_IN.is_match(text))
}

#[cfg(test)]
mod tests {
    use waymark_protocol::Passage;

    use super::*;

    #[test]
    fn walls_are_told_from_pages_that_mention_them() {
        let wall = |text: &str, status, passwords: &[bool]| {
            let field = |&password: &bool| Element { role: "input".into(), password, ..Default::default() };
            let passages = vec![Passage { cells: vec![text.into()], ..Default::default() }];
            Wall::on(&Observation {
                passages,
                status: Some(status),
                elements: passwords.iter().map(field).collect(),
                ..Default::default()
            })
        };
        assert_eq!(wall("请完成安全验证", 200, &[]), Some(Wall::Bot));
        assert_eq!(wall("guard block", 432, &[]), Some(Wall::Bot));
        assert_eq!(wall("Sign in. Protected by reCAPTCHA", 200, &[false, true]), Some(Wall::Login));
        assert_eq!(wall("Back soon", 503, &[]), None);
        assert_eq!(wall("Choose a password", 200, &[false, true, true]), None);
        assert_eq!(wall(&"How sites verify you are human. ".repeat(40), 200, &[]), None);
    }
}
