<?php
// With this cookie, Adminer does not look for a newer version.
$_COOKIE['adminer_version'] = '0';
