<?php
require '/usr/share/simplesamlphp/lib/_autoload.php';
$login = new SimpleSAML\Auth\Simple('sp');
$login->requireAuth();
?>
<!doctype html>
<title>Orders</title>
<h1 id="who">Hello <?= htmlspecialchars($login->getAttributes()['uid'][0]) ?></h1>
<a href="<?= htmlspecialchars($login->getLogoutURL()) ?>">Log out</a>
