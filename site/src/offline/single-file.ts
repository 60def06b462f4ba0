// The entry of hivelab.html, which carries everything inside itself.
import "./packed-engine";
import "../main";
