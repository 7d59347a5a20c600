use super::assert_listings;

const SQUARES: &str = "<style>i { display: inline-block; width: 20px; height: 20px; cursor: pointer }</style>";

#[tokio::test]
async fn what_has_no_words_is_told_by_its_look_and_place() {
    assert_listings(&[
        (
            &format!("{SQUARES}<i style='background:#c00'></i><i style='background:lightblue'></i><i title=Sand></i>"),
            &["[] clickable (red #cc0000)", "[] clickable (light cyan #add8e6)", r#"[] clickable "Sand""#],
        ),
        (
            &format!("{SQUARES}<p><i class=seat></i><i class=seat></i><p><i class=seat></i><i class=seat style='background:url(/sold.png?v=2)'></i>"),
            &[
                r#"[] clickable "seat" (name guessed, row 1 column 1)"#,
                r#"[] clickable "seat" (name guessed, row 1 column 2)"#,
                r#"[] clickable "seat" (name guessed, row 2 column 1)"#,
                r#"[] clickable "seat" (name guessed, picture sold.png, row 2 column 2)"#,
            ],
        ),
        (
            "<svg width=200 height=100><circle cx=30 cy=40 r=10 fill=green onclick=';' /><polygon points='90,10 110,10 100,30' onclick=';' /></svg>",
            &[
                "[] drawing unreadable",
                "[] clickable (green #008000 circle 20x20, at 30,40)",
                "[] clickable (black #000000 triangle 20x20, at 100,20)",
            ],
        ),
        (
            "<textarea aria-label=Terms style='height:40px;padding:0;line-height:20px'>a\nb\nc\nd</textarea>",
            &[r#"[] textarea "Terms" value="a\nb\nc\nd" more: 40 px below"#],
        ),
        (
            "<ul onmousedown=';'><li style='float:left'>Ann<li style='float:left'>Bob</ul>",
            &[r#"[] clickable "Ann""#, r#"[] clickable "Bob""#],
        ),
        (
            &format!("{SQUARES}<i class=slider-handle tabindex=0></i><i style='background:purple'></i>"),
            &[r#"[] clickable "slider handle" (click it, then press arrow keys) (name guessed)"#, "[] clickable (purple #800080)"],
        ),
        ("<div style='border:1px solid'><p>Step 2</p><p>Read on</p></div>", &["Step 2", "Read on"]),
        (
            "<button class='ui-widget ui-corner-tr stepper-up' style='width:30px;height:30px'></button>",
            &[r#"[] button "stepper up" (name guessed)"#],
        ),
    ])
    .await;
}

#[tokio::test]
async fn only_a_drawing_that_takes_the_pointer_is_unreadable() {
    let svg = |attributes: &str| format!("<svg width=200 height=100 {attributes}><rect width=50 height=50 /></svg>");
    assert_listings(&[
        (&svg("onclick=';'"), &["[] drawing unreadable"]),
        (&format!("<div onmousedown=';'>{}</div>", svg("")), &["[] drawing unreadable"]),
        (&svg("onclick=';' style='cursor:pointer' aria-label=Play"), &[r#"[] clickable "Play""#]),
        (&format!("<a href=/ title=Home>{}</a>", svg("")), &[r#"[] link "Home""#]),
        (&svg("aria-label=Sales"), &["(image: Sales)"]),
        (&format!("{}{}", svg(""), svg("aria-hidden=true")), &["(image)"]),
        ("<img width=99 height=99 src=/a.png><img width=99 height=99 src=/a.png alt>", &["(image)"]),
    ])
    .await;
}
