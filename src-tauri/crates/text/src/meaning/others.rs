//! Signs, and the languages of which only a few words are known.

use super::Meaning::{self, *};

pub fn words(meaning: Meaning) -> &'static str {
    match meaning {
        Dismiss => "× ✕ ✖",
        KeepChoice => "決定 확인 übernehmen fertig valider appliquer aceptar aplicar применить готово",
        Calendar => "📅 datum kalend fecha",
        AlterDate => "×",
        Commit => {
            r"\b(?:löschen|entfernen|stornieren|kündigen|(?:be)?zahlen|kaufen|bestellen|überweisen|(?:ab)?senden)\b
            \b(?:supprimer|effacer|résilier|payer|acheter|commander|envoyer|publier)\b
            \b(?:eliminar?|borrar|excluir|apagar|remover|rimuovi|pagar?|comprar?|acquista|enviar|invia|publicar)\b
            \b(?:verwijder(?:en)?|betalen|usuń|zapłać|smazat|radera|slett?|poista|sil|hapus|bayar|xóa|xoá)\b
            \b(?:удалить|видалити|оплатить|купить|отправить|حذف|ادفع)\b
            (?:削除|消去|解約|退会|支払[いう]?|購入|注文|送信|送金|確定)(?:する|します)? (?:삭제|결제|구매|주문|송금|해지)(?:하기)?"
        }
        _ => "",
    }
}
