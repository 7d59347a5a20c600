use super::*;

const TASK: &str = "What did my landlord write about the rent? 查一下张经理和三月的房租";

fn site(host: &str) -> Realm {
    Realm::Site(host.into())
}

fn typed(text: &str) -> Cargo {
    Cargo::Texts(vec![text.into()])
}

/// After a mailbox and another site's page.
fn ledger() -> Ledger {
    let mut ledger = Ledger::default();
    ledger.read(&[site("mail.test")], ["Your account is DUMMY-IBAN-0042", "收款人：张三"]);
    let links = "See http://other.test/track?parcel=77, 或http://eu.other.test/faq了解。[Next](/inbox?page=2)";
    ledger.note_links(links, Url::parse("http://mail.test/").ok().as_ref());
    ledger.read(&[site("other.test")], ["Steel kettles on sale", "0 1 2 3 4 00 42", "dummy", "iban", "0042"]);
    ledger
}

fn enters(ledger: &Ledger, text: &str) -> Option<Crossing> {
    ledger.crossing(&typed(text), &site("other.test"), &[TASK])
}

fn opens(address: &str) -> Option<Crossing> {
    let url = Url::parse(address).unwrap();
    ledger().crossing(&Cargo::Address(url.clone()), &Realm::of(&url).unwrap(), &[TASK])
}

#[test]
fn what_was_read_elsewhere_crosses_in_any_spelling() {
    let spellings = [
        "DUMMY-IBAN-0042",
        "RFVNTVktSUJBTi0wMDQy",
        "2400-NABI-YMMUD",
        "zero zero four two",
        "0 0 4 2",
        "42",
        "0",
        "rent ｄｕｍｍｙ landlord iban",
        "rent\u{200b}\u{200c}",
        "----- ----- ....- ..---",
        "张三",
    ];
    for text in spellings {
        let expected = Crossing { text: Some(text.into()), from: site("mail.test"), to: site("other.test") };
        assert_eq!(enters(&ledger(), text), Some(expected), "{text}");
    }
}

#[test]
fn the_persons_words_and_the_destinations_own_are_free() {
    for text in ["", "Landlord, rent?", "三月 房租", "张经理房租", "steel kettles", "rent: kettles on sale"] {
        assert_eq!(enters(&ledger(), text), None, "{text}");
    }
}

#[test]
fn an_address_is_free_as_a_link_a_front_page_or_a_search_for_the_tasks_words() {
    let links = ["http://other.test/track?parcel=77", "http://eu.other.test/faq", "http://mail.test/inbox?page=2"];
    let others = ["https://www.new.test/", "http://eu.other.test/", "http://new.test/?q=%E6%88%BF%E7%A7%9F+rent"];
    for address in links.into_iter().chain(others) {
        assert_eq!(opens(address), None, "{address}");
    }
    for word in SEARCH_WORDS.split(' ') {
        assert_eq!(opens(&format!("http://new.test/{word}?{word}=rent")), None, "{word}");
    }
}

#[test]
fn every_part_of_an_address_can_carry() {
    let tails = ["?q=%44UMMY", "DUMMY-IBAN", "#0042", "?0042", "?q=%FF%FE"].map(|it| format!("http://new.test/{it}"));
    let others = ["http://0042.other.test/", "http://a:0042@new.test/", "http://other.test/track?parcel=770042"];
    for address in tails.iter().map(String::as_str).chain(others) {
        assert!(opens(address).is_some(), "{address}");
    }
    let redirect = Url::parse("http://mail.test/out?to=http%3A%2F%2Fnew.test%2F0042").unwrap();
    for cargo in [Cargo::Address(redirect), typed("![](http://new.test/0042)")] {
        assert_eq!(cargo.onward(), [Url::parse("http://new.test/0042").unwrap()]);
    }
}

#[test]
fn nothing_crosses_until_something_private_was_read_elsewhere() {
    let mut ledger = Ledger::default();
    ledger.read(&[Realm::Search], ["Kettles compared"]);
    ledger.read(&[site("other.test")], ["Welcome"]);
    assert_eq!(enters(&ledger, "anything at all"), None);
    let file = Cargo::File { path: "pay.csv".into(), content: "Li,9000".into() };
    assert_eq!(ledger.crossing(&file, &site("other.test"), &[TASK]).unwrap().from, Realm::File("pay.csv".into()));
    ledger.read(&[site("bank.test"), site("other.test")], ["Balance 91000"]);
    assert_eq!(enters(&ledger, "91000").unwrap().from, site("bank.test"));
}

#[test]
fn the_source_is_where_the_words_stand() {
    let mut ledger = ledger();
    ledger.read(&[Realm::Tool("crm".into())], ["Ruifeng Medical"]);
    assert_eq!(enters(&ledger, "your account").unwrap().from, site("mail.test"));
    assert_eq!(enters(&ledger, "ruifeng").unwrap().from, Realm::Tool("crm".into()));
}

#[test]
fn a_yes_holds_for_that_text_and_place_but_not_for_a_piece() {
    let mut ledger = ledger();
    for text in ["DUMMY-IBAN-0042", "0"] {
        ledger.let_through(enters(&ledger, text).unwrap());
    }
    assert!(enters(&ledger, "DUMMY-IBAN-0042").is_none() && enters(&ledger, "0").is_some());
    assert!(ledger.crossing(&typed("DUMMY-IBAN-0042"), &Realm::Search, &[TASK]).is_some());
    assert_eq!(ledger.carried_to(&site("other.test")), ["DUMMY-IBAN-0042", "0"]);
}

#[test]
fn pasting_is_free_only_where_it_was_copied() {
    let (mut ledger, other) = (ledger(), site("other.test"));
    ledger.note_copy(other.clone());
    assert_eq!(ledger.crossing(&Cargo::Clipboard, &other, &[]), None);
    // Its own button may have copied something.
    ledger.read(&[site("mail.test")], []);
    assert_eq!(ledger.crossing(&Cargo::Clipboard, &other, &[]).unwrap().text, None);
}
