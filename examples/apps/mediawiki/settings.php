<?php
$wgServer = 'http://127.0.0.1:' . getenv('PORT');
$wgCacheDirectory = getenv('DATA') . '/cache';
$wgPingback = false;
