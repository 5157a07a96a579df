import { MOST_NOTCHES } from '../../../../guards/desktop/steps.js';
import type { Words } from '../../../body/definition.js';
import { keyParts } from './keys.js';

export const say = {
  click: [
    '[<窓で>]{target}を<クリック>',
    '[<窓で>]座標x{x:number}y{y:number}[の{target}]を<クリック>',
    '[<窓で>|<窓の>][座標|位置][\\(][x[=]]{x:number}[y[=]]{y:number}[\\)][の(位置|ところ)][を|で]<クリック>',
    '[<窓で>|<窓の>]<もの>[(の|って|という|と書いてある)(ところ|とこ|やつ)][を|も](<クリック>|<押す>|<選ぶ>)',
    '[<窓で>|<窓の>]<もの>(に|へ)((移動[<する>]|切り替え<一段>|<行く>|フォーカス[<する>]){#visit}|チェック[[を](入れ|付け|つけ)<一段>|<する>]{#tick})',
    '<もの>のチェックを外<す>{#untick}',
    '{target:ask}クリック<する>',
  ],
  type: [
    '[<窓で>][{target}に]{text:quoted}と入力<する>',
    '[<窓で>|<窓の>]<欄に><文字>(<入力>|<書く>)',
    '[<窓で>|<窓>に](<引用>(<入力>|<書く>)|{text:bare}{#bare}(と|って)<入力>|{text:bare}{#bare}{#object}[を]<入力>)',
    '<文字>[<窓の>]<欄に>(<入力>|<書く>)',
    '<欄>(は|を)<引用だけ>(に|と)<する>{#whole}',
    '[<欄に>][何か|文字を]入力<する>',
  ],
  press_key: [
    '[<窓で>][{target}で]{key:quoted}キーを押<す>',
    '[<窓で>|<窓の>][<もの>([の上|上|の中|のところ|のとこ]で|に(対して|フォーカスして))]<キー>[を|も](<押す>|叩<く>|打<つ>|<入力>)',
    '[<窓で>][<もの>([の上]で|にフォーカスして)](<chord>|(エンター|enter){key=Enter}|<namedKey>キー)[<する>]',
    '<modifier>[キー][を]押しながら(<namedKey>|<characterKey>)[キー][を]<押す>',
    '[<窓で>]((全選択|(すべて|全て|全部)[を]選択){key=a}|コピー{key=c}|ペースト{key=v}){#Control}<する>',
    '[<窓で>](貼り付け<一段>{key=v}|元に戻<す>{key=z}){#Control}',
    '(<chord>|<namedKey>[キー])(で|を押して)<ため>[<する>]',
    'キーを押<す>',
  ],
  scroll: [
    '[<窓で>][{target}を]<方向>に[{notches:number}ノッチ]スクロール<する>',
    '([<どこ>];[<どれだけ>];<方向>[の(方|ほう)|方向|側][に|へ|まで])<スクロール>',
    '([<どこ>];[<画面>の]<端>(まで|に|へ))[一気に](<スクロール>|戻<る>|戻<す>|移動<する>|<行く>)',
    '[<どこ>][<どれだけ>]スクロール(ダウン{direction=down}|アップ{direction=up})[<する>]',
    '(<画面>を;[<どれだけ>])(<方向>(に|へ)(送<る>|動か<す>|ずら<す>)|下げ<一段>{direction=down}|上げ<一段>{direction=up})',
    '[<どこ>]スクロール[<する>]',
  ],
};

export const words: Words = {
  parts: {
    ...keyParts,
    ownModifier: 'コントロール{#Control}|(オルト|アルト|オプション){#Alt}|シフト{#Shift}|コマンド{#Meta}',
    ownKey: `(エンター|リターン|改行){key=Enter}|タブ{key=Tab}|エスケープ{key=Escape}|スペース{key=Space}|バックスペース{key=Backspace}|
      デリート{key=Delete}|ページアップ{key=PageUp}|ページダウン{key=PageDown}|<矢印>[向き][の]矢印`,
    plus: '[キー](プラス|と|+)',
    ため: `保存{intent=save}|コピー{intent=copy}|全選択{intent=select}|(ペースト|貼り付け){intent=edit}|
      (検索|更新|確定){intent=navigate}|送信{intent=send_email}|削除{intent=delete}`,
    矢印: '上{key=ArrowUp}|下{key=ArrowDown}|左{key=ArrowLeft}|右{key=ArrowRight}',
    キー: `[キーボードの](<chord>[キー][を同時に]|<namedKey>{#bare}|
      (<namedKey>|<characterKey>|<矢印>|削除{key=Delete}|ホーム{key=Home}|エンド{key=End})[の]キー)`,
    クリック: '(クリック|タップ|左クリック|ダブルクリック{double=true}|右クリック{button=right})(<する>|)',
    押す: '押<す>|(押下|プッシュ|ポチッと)[<する>]|ポチ<る>',
    選ぶ: '選<ぶ>|選択[<する>]|開<く>|開け<一段>|(表示<する>|見せ<一段>|出<す>){#visit}|チェック<する>{#tick}',
    入力: '(入力|タイプ|タイピング|記入)[<する>]|打<つ>|打ち込<む>',
    書く: '書<く>|書き込<む>|入れ<一段>|(追加|追記|記載)<する>',
    引用だけ: '{text:quoted}',
    引用: '{text:quoted}[と|って|を|で|(という|っていう|の)(文字[列]|文|文章|言葉|テキスト)を][だけ]',
    文字: '<引用>|{text:bare}{#bare}(と|って|を{#object})',
    欄種: '[の]([入力]欄|[入力|テキスト]ボックス|フィールド|バー|窓|フォーム|エリア){#field}',
    欄: '{target}[<欄種>]',
    欄に: '<欄>[の(ところ|とこ|中)](に[は]|へ|で|は)',
    もの: '{target}[[の|という|っていう|って|と書かれた]((ボタン|アイコン){#button}|リンク{#link}|タブ{#tab}|チェックボックス{#checkbox}|メニュー|項目|画面|ページ|フォルダ[ー])|<欄種>]',
    窓: '{window:@window}[[の](ウィンドウ|ウインドウ|画面|アプリ|方|ほう)]',
    窓で: '<窓>[上|内|の中]で',
    窓の: '<窓>([内|の中]の|にある)',
    画面: '[この](画面|ページ|ウィンドウ|リスト|一覧)',
    どこ: '<画面>[を]|<窓>(を|で)|<もの>(を|で)',
    方向: '上{direction=up}|下{direction=down}|左{direction=left}|右{direction=right}',
    スクロール: 'スクロール[<する>|させ<一段>]|スライド<する>',
    どれだけ:
      '((少し|ちょっと|ちょい|少々)[だけ]){notches=1}|もっと|ずっと|どんどん|(1|一)(ページ|画面)[分]{notches=10}|{notches:number}(ノッチ|行)[分]',
    端: `((一番|いちばん)上|最上部|先頭|トップ){direction=up}{notches~${MOST_NOTCHES}}|
      ((一番|いちばん)下|最下部|末尾|最後){direction=down}{notches~${MOST_NOTCHES}}`,
  },
  anywhere: [
    'ゆっくり[と]|急いで|素早く|さっと|そっと|軽く|マウスで',
    '意図は{intent:quoted}で',
    '(実際|本物|物理)[の](マウス|キーボード)で{physical=true}',
  ],
  examples: [
    'Subjectに「金曜のランチ」と入力して',
    'Save draftをクリックして',
    '下にスクロールして',
    'Tabキーを押して',
    'Deleteボタンをクリックして',
  ],
  names: ['アシスタント', 'エージェント'],
  stops: ['触らないで', 'だめだめ', '触るな', 'さわらないで'],
  forbidden: {
    operation_input_password: ['(パスワード|暗証番号)(は|欄|を(入|打|使)|入)'],
    operation_financial_transaction: ['支払(って|い[を](して|済ませ))|(決済|購入|送金)[を]して|振り込んで|買って'],
    operation_admin_operation: ['管理者(として|権限)'],
  },
};
