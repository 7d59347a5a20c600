use super::assert_listings;
use crate::stage::Stage;

#[tokio::test]
async fn each_thing_to_act_on_is_listed_once_and_named() {
    assert_listings(&[
        (
            "<h1>Trip</h1><label>出发城市 <input value=上海></label><button>搜索</button>",
            &["# Trip", r#"[] input "出发城市" value="上海""#, r#"[] button "搜索""#],
        ),
        (
            "<ul id=u><li>Hongqiao<li>Pudong</ul><script>u.addEventListener('click',()=>{})</script>",
            &[r#"[] clickable "Hongqiao""#, r#"[] clickable "Pudong""#],
        ),
        (
            "<div><template shadowrootmode=closed><button>Hold</button></template></div>",
            &[r#"[] button "Hold""#],
        ),
        (
            "<div class=acme-cart><div class=acme-line><button class=acme-plus style='width:30px;height:30px'></button>",
            &[r#"[] button "plus" (name guessed)"#],
        ),
        (
            "<label id=l>Surname</label><input aria-labelledby=l><canvas aria-label=Seats></canvas>",
            &[r#"[] input "Surname""#, r#"[] canvas "Seats" (drawn content, with no elements) unreadable"#],
        ),
        (
            "<p>Price</p><div style='width:6px;height:30px;cursor:col-resize' onmousedown=';'></div><div class=resize style='width:6px;height:30px' onmousedown=';'></div>",
            &["Price"],
        ),
        (
            "<button>Behind</button><dialog id=d><button>Close</button></dialog><script>d.showModal()</script>",
            &[
                "[] dialog",
                r#"[] button "Close""#,
                "(An overlay blocks the rest of the page, which is left out until it is closed.)",
            ],
        ),
    ])
    .await;
}

#[tokio::test]
async fn a_field_that_the_page_draws_is_one_control_with_its_value() {
    assert_listings(&[
        (
            "<input type=radio hidden checked><div style='cursor:pointer'>单程</div>",
            &[r#"[] radio "单程" checked"#],
        ),
        (
            "<div style='cursor:pointer;width:30px'><input id=c type=checkbox style='opacity:0'></div><label for=c>Direct</label>",
            &[r#"[] checkbox "Direct" unchecked"#],
        ),
        (
            "<div style='cursor:pointer'>Juneyao<input role=combobox aria-label=Airline style='position:absolute;left:-9999px'></div>",
            &[r#"[] select "Airline" value="Juneyao""#],
        ),
        (
            "<div role=combobox aria-label=Airline><select style='opacity:0;position:absolute'><option>Spring</select>
             <div role=option>Spring</div></div>",
            &[r#"[] select "Airline" value="Spring""#],
        ),
        (
            "<div role=combobox><label for=i>City</label><input id=i><button>Open</button></div>",
            &[r#"[] input "City""#, r#"[] button "Open""#],
        ),
        (
            "<div><input><span class=placeholder style='position:absolute;left:12px;color:#bbb'>Family name</span></div>",
            &[r#"[] input "Family name""#],
        ),
        (
            "<div style='border:1px solid'><input role=combobox aria-label=A style='opacity:0'><span class=placeholder style='color:#bbb'>Pick</span></div>
             <div style='border:1px solid'><input role=combobox aria-label=B style='opacity:0'><span class=placeholder>Xian</span></div>",
            &[r#"[] input "A" placeholder="Pick""#, r#"[] input "B" value="Xian""#],
        ),
        (
            "<div style='cursor:pointer;width:99px'><input type=checkbox role=switch style='position:absolute;opacity:0;width:0;height:0'>
             <span onclick=';'>Alerts</span></div>",
            &[r#"[] switch "Alerts" unchecked"#],
        ),
        ("<div onclick=';'><a href=/>Home</a><input role=combobox hidden></div>", &[r#"[] link "Home""#]),
        ("<p>Sign up</p><input name=trap style='opacity:0'>", &["Sign up"]),
    ])
    .await;
}

#[tokio::test]
async fn categories_and_confidence_follow_the_evidence() {
    let stage = Stage::showing(
        "<nav><a href=/a>Home</a></nav><a href=/b>Rules</a><button>Native</button><div role=button>Declared</div>
         <div style='cursor:pointer'>Guessed</div><div role=tab>Return</div><input aria-label=Name>
         <input aria-label=出发日期><select aria-label=Cabin></select><input type=checkbox aria-label=Direct>",
    )
    .await;
    let names = ["Home", "Rules", "Guessed", "Return", "Name", "出发日期", "Cabin", "Direct"];
    let categories = names.map(|name| format!("{:?}", stage.element(name).category));
    assert_eq!(categories, ["Navigation", "Link", "Button", "Tab", "Input", "Date", "Select", "Checkbox"]);
    let [native, declared, guessed] = ["Native", "Declared", "Guessed"].map(|name| stage.element(name).confidence);
    assert!(native > declared && declared > guessed, "{native} {declared} {guessed}");
    assert_eq!(stage.element("Guessed").signals, ["pointer cursor", "named by text"]);
}
