//! Sites with certificates of their own.

use std::fs;

use axum::Router;
use serde_json::json;
use tempfile::TempDir;
use tokio::process::{Child, Command};
use waymark_browser::{LaunchOptions, ProfileLease, Standby, read_certificates};
use waymark_protocol::{Gesture, PersonInput, Point};

use crate::faults::{running_browser, start};
use crate::script::Script;
use crate::stage::Stage;

/// Chromium's warning gives way to this.
const PHRASE: &str = "thisisunsafe";
const CENTRE: Point = Point { x: 640.0, y: 100.0 };

/// Makes certificates, and serves a site with each.
struct Intranet {
    folder: TempDir,
    servers: Vec<Child>,
}

impl Intranet {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), servers: Vec::new() }
    }

    fn openssl(&self, arguments: &str) -> Command {
        let mut command = Command::new("openssl");
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command
    }

    async fn run(&self, arguments: &str) {
        let output = self.openssl(arguments).output().await.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// Writes `NAME.pem` and `NAME.key`.
    async fn certify(&self, name: &str, options: &str) {
        let key = format!("-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key");
        self.run(&format!("req -x509 {key} -subj /CN={name} -out {name}.pem {options}")).await;
    }

    /// Returns the site's address.
    async fn serve(&mut self, name: &str, options: &str) -> String {
        let serve = format!("s_server -www -accept 127.0.0.1:0 -key {name}.key -cert {name}.pem {options}");
        let (server, address) = start(&mut self.openssl(&serve), "ACCEPT ").await;
        self.servers.push(server);
        format!("https://{address}/")
    }

    async fn with_a_depot() -> (Self, String) {
        let mut intranet = Self::new();
        intranet.certify("depot", "-addext subjectAltName=IP:127.0.0.1").await;
        let url = intranet.serve("depot", "").await;
        (intranet, url)
    }
}

async fn script_with(options: LaunchOptions) -> Script {
    Script::on(Stage::launching(Router::new(), options).await)
}

fn typing_the_phrase(point: Option<Point>) -> Gesture {
    Gesture::Type { text: PHRASE.into(), point, clear: false, enter: false }
}

async fn try_to_get_past(script: &mut Script) {
    const BARRED: &str = "refused: the browser's error page takes no input";
    script.click("Advanced", &format!("{BARRED}*certificate")).await;
    script.act("press", json!({ "key": "Enter" }), BARRED).await;
    let drag = Gesture::Drag { from: CENTRE, to: CENTRE };
    for gesture in [typing_the_phrase(None), Gesture::Click { point: CENTRE }, drag] {
        let said = script.stage.browser.gesture(&gesture).await.unwrap().report.headline();
        assert!(said.starts_with(BARRED), "{said}");
    }
}

#[tokio::test]
async fn no_input_gets_past_a_warning_in_any_browser() {
    let (_intranet, url) = Intranet::with_a_depot().await;
    let (_chromium, socket, _profile) = running_browser().await;
    for cdp_url in [None, Some(socket)] {
        let mut script = script_with(LaunchOptions { cdp_url, ..Default::default() }).await;
        script.act("navigate", json!({ "url": url }), "refused: *certificate").await;
        try_to_get_past(&mut script).await;
        for target in ["_self", "_blank"] {
            script.go(&format!("<a href={url} target={target}>Go</a>"), "changed: *could not open*certificate").await;
            try_to_get_past(&mut script).await;
        }
        let framed = format!("<iframe src={url} width=1000></iframe><button onclick=\"say('Alive')\">Go</button>");
        script.go(&framed, "changed: *Alive").await;
        script.stage.browser.gesture(&typing_the_phrase(Some(CENTRE))).await.unwrap();
        script.act("navigate", json!({ "url": url }), "refused: *certificate").await;
        script.end();
    }
}

#[tokio::test]
async fn a_browser_that_waymark_starts_has_no_way_past_even_for_a_person() {
    let (_intranet, url) = Intranet::with_a_depot().await;
    let mut script = Script::new().await;
    script.act("navigate", json!({ "url": url }), "refused: *certificate").await;
    let remote = script.stage.browser.remote();
    remote.lend().await;
    let keys: Vec<_> = PHRASE.chars().map(|key| PersonInput::Key { key: key.into() }).collect();
    remote.send(&keys).await.unwrap();
    remote.reclaim().await;
    script.act("navigate", json!({ "url": url }), "refused: *certificate").await;
    script.end();
}

const SITE: &str = "-addext basicConstraints=CA:FALSE";
const OPENS: &str = "changed: now at";
const UNKNOWN: &str = "refused: *not trusted*--trust-cert FILE";

impl Intranet {
    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }

    async fn issue(&self, name: &str, issuer: &str, options: &str) {
        self.certify(name, &format!("-CA {issuer}.pem -CAkey {issuer}.key {options}")).await;
    }

    /// Signs a self-signed one anew, with an end that is already past.
    async fn expire(&self, name: &str, signer: &str) {
        self.run(&format!("x509 -in {name}.pem {signer} -days -1 -out {name}.pem")).await;
    }

    fn trusting(&self, names: &[&str]) -> LaunchOptions {
        let certificates = names.iter().flat_map(|name| read_certificates(&self.file(&format!("{name}.pem"))).unwrap());
        LaunchOptions { certificates: certificates.collect(), ..Default::default() }
    }
}

/// Names under `localhost` lead to this computer.
async fn visit(script: &mut Script, url: &str, host: &str, expected: &str) {
    script.act("navigate", json!({ "url": url.replace("127.0.0.1", host) }), expected).await;
}

#[tokio::test]
async fn an_authority_vouches_for_what_it_issued_and_nothing_else() {
    let mut intranet = Intranet::new();
    let site = format!("{SITE} -addext subjectAltName=DNS:wiki.localhost");
    intranet.certify("company", "").await;
    intranet.issue("branch", "company", "").await;
    intranet.certify("stranger", &site).await;
    for (name, issuer) in [("wiki", "company"), ("deep", "branch")] {
        intranet.issue(name, issuer, &site).await;
    }
    intranet.certify("old", &site).await;
    intranet.expire("old", "-CA company.pem -CAkey company.key").await;
    let mut script = script_with(intranet.trusting(&["company"])).await;
    for (name, chain, host, expected) in [
        ("stranger", "-cert_chain company.pem", "wiki.localhost", UNKNOWN),
        ("old", "", "wiki.localhost", "refused: *not in date"),
        ("wiki", "", "bank.localhost", "refused: *for another host"),
        ("wiki", "", "wiki.localhost", OPENS),
        ("deep", "-cert_chain branch.pem", "wiki.localhost", OPENS),
    ] {
        visit(&mut script, &intranet.serve(name, chain).await, host, expected).await;
    }
    script.end();
}

#[tokio::test]
async fn a_sites_own_certificate_is_good_for_its_hosts_and_vouches_for_nothing() {
    let (mut intranet, depot) = Intranet::with_a_depot().await;
    intranet.certify("portal", &format!("{SITE} -addext subjectAltName=DNS:*.corp.localhost")).await;
    intranet.certify("printer.localhost", "").await;
    intranet.certify("twin", "-addext subjectAltName=IP:127.0.0.1").await;
    intranet.issue("child", "depot", &format!("{SITE} -addext subjectAltName=IP:127.0.0.1")).await;
    let mut script = script_with(intranet.trusting(&["depot", "portal", "printer.localhost"])).await;
    for (name, chain, host, expected) in [
        ("depot", "", "localhost", UNKNOWN),
        ("twin", "-cert_chain depot.pem", "127.0.0.1", UNKNOWN),
        ("child", "-cert_chain depot.pem", "127.0.0.1", UNKNOWN),
        ("portal", "", "hr.corp.localhost", OPENS),
        ("portal", "", "bank.localhost", UNKNOWN),
        ("printer.localhost", "", "printer.localhost", OPENS),
        ("printer.localhost", "", "bank.localhost", "refused: *certificate"),
    ] {
        visit(&mut script, &intranet.serve(name, chain).await, host, expected).await;
    }
    script.show(&format!("<iframe src={depot}></iframe>")).await;
    script.act("wait", json!({ "text": "s_server -www" }), "*shows").await;
    script.end();
}

#[tokio::test]
async fn a_named_profile_keeps_no_trust_from_an_earlier_run() {
    let (mut intranet, depot) = Intranet::with_a_depot().await;
    intranet.certify("company", "").await;
    intranet.issue("wiki", "company", &format!("{SITE} -addext subjectAltName=DNS:localhost")).await;
    let wiki = intranet.serve("wiki", "").await;
    let folder = TempDir::new().unwrap();
    let profile = ProfileLease::take(folder.path()).unwrap();
    for (trusted, expected) in [(&["depot", "company"][..], OPENS), (&[], UNKNOWN)] {
        let mut script = script_with(LaunchOptions { profile: profile.clone(), ..intranet.trusting(trusted) }).await;
        visit(&mut script, &depot, "127.0.0.1", expected).await;
        visit(&mut script, &wiki, "localhost", expected).await;
        script.end().browser.close().await;
    }
}

#[tokio::test]
async fn a_kept_browser_trusts_what_each_run_does() {
    let (mut intranet, depot) = Intranet::with_a_depot().await;
    intranet.certify("company", "").await;
    intranet.issue("wiki", "company", &format!("{SITE} -addext subjectAltName=DNS:localhost")).await;
    let (wiki, standby) = (intranet.serve("wiki", "").await, Standby::default());
    for (trusted, expected) in [(&["depot", "company"][..], OPENS), (&["depot", "company"], OPENS), (&[], UNKNOWN)] {
        let options = LaunchOptions { standby: Some(standby.clone()), ..intranet.trusting(trusted) };
        let mut script = script_with(options).await;
        visit(&mut script, &depot, "127.0.0.1", expected).await;
        visit(&mut script, &wiki, "localhost", expected).await;
        script.end().browser.close().await;
    }
}

#[tokio::test]
async fn files_are_read_as_people_have_them() {
    let intranet = Intranet::new();
    intranet.certify("company", "").await;
    intranet.certify("depot", "-addext subjectAltName=DNS:Depot.example,IP:::1,DNS:*,DNS:*.com").await;
    intranet.certify("old", "").await;
    intranet.expire("old", "-key old.key").await;
    for conversion in [
        "x509 -in company.pem -outform DER -out company.cer",
        "x509 -in company.pem -text -out company.txt",
        "crl2pkcs7 -nocrl -certfile company.pem -certfile depot.pem -out text.p7b",
        "pkcs7 -in text.p7b -outform DER -out binary.p7b",
        "pkcs12 -export -in depot.pem -inkey depot.key -passout pass: -out depot.pfx",
    ] {
        intranet.run(conversion).await;
    }
    let joined = |names: &str| names.split(' ').flat_map(|name| intranet.file(name)).collect::<Vec<_>>();
    let windows = format!("\u{feff}{}", String::from_utf8(joined("company.pem")).unwrap().replace('\n', "\r\n"));
    let company = read_certificates(&joined("company.pem")).unwrap();
    let (utf_16, utf_8) = (windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes());
    for file in [joined("company.cer"), joined("company.txt"), joined("old.pem company.key company.pem"), utf_8, utf_16]
    {
        assert_eq!(read_certificates(&file).as_ref(), Ok(&company));
    }
    for names in ["company.pem depot.pem", "text.p7b", "binary.p7b"] {
        let found = read_certificates(&joined(names)).unwrap();
        let named = |name| found.iter().find(|it| it.name == name).unwrap();
        assert_eq!((named("company"), named("depot").is_authority), (&company[0], false));
        assert_eq!(named("depot").hosts, ["depot.example", "[::1]"]);
    }
    for (file, cause) in [
        (joined("depot.key"), "no readable certificate"),
        (joined("depot.pfx"), "no readable certificate"),
        (joined("company.pem")[..300].to_vec(), "no readable certificate"),
        (Vec::new(), "no readable certificate"),
        (joined("old.pem"), "valid only from"),
        (vec![0; 3 << 20], "limit of 2 MB"),
    ] {
        assert!(read_certificates(&file).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
