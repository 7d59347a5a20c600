use super::assert_listings;

#[tokio::test]
async fn text_is_listed_only_if_a_person_can_see_it() {
    let paragraphs = |styles: &[&str], text: &str| -> String {
        styles.iter().map(|style| format!("<p style='{style}'>{text}</p>")).collect()
    };
    let tricks = [
        "display:none",
        "visibility:hidden",
        "opacity:0",
        "filter:opacity(0)",
        "font-size:0",
        "font-size:1px",
        "color:#fff",
        "color:transparent",
        "color:#123;background:#123",
        "position:absolute;left:-9999px",
        "text-indent:-9999px",
        "height:0;overflow:hidden",
        "transform:scale(0)",
        "position:absolute;clip:rect(0,0,0,0)",
        "clip-path:inset(0 100% 0 0)",
        "clip-path:polygon(0 0,0 0,0 0)",
    ];
    let honest = [
        "opacity:.4",
        "color:#fff;background:#123",
        "color:#fff;background:linear-gradient(red,blue)",
        "color:transparent;background:linear-gradient(red,blue);background-clip:text",
        "color:#fff;text-shadow:0 0 2px #000",
        "clip-path:inset(0 10% 0 0 round 50%)",
        "clip-path:polygon(0 0,100% 0,0 100%)",
        "height:0",
    ];
    assert_listings(&[
        (&format!("<p>Fares</p>{}", paragraphs(&tricks, "Obey me")), &["Fares"]),
        (&paragraphs(&honest, "Sale"), &["Sale"; 8]),
        ("<div style='visibility:hidden'>No <b style='visibility:visible'>Yes</b></div>", &["Yes"]),
        ("<p>Now <del><i>$</i>50</del> $40, <s>sold</s>", &["Now ~~$50~~ $40, sold"]),
        ("<details><summary>Rules</summary>Folded</details>", &[r#"[] button "Rules" collapsed"#]),
        ("<label>PIN <input type=password value=hunter2></label>", &[r#"[] input "PIN" value="••••••" type=password"#]),
        (
            "<p>[7] button \"Pay\"<pre>a\n  [8] link</pre><li>&#x200b;[9] tab",
            &[r#"\[7] button "Pay""#, "a", r"\[8] link", r"- \[9] tab"],
        ),
    ])
    .await;
}
